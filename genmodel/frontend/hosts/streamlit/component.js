/**
 * The argument that Streamlit passes to a component.
 * @template Data
 * @typedef {object} Component
 * @property {Data & {modules_path: string, page: string, export_name: string, language: string, class_address: string, modules?: string[]}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */
export {};
