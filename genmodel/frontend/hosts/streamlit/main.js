/** The parts that `component.py` can mount. Streamlit calls each again whenever its data or the theme changes. */

export { mountJoinForm } from "../../classroom/join.js";
export { mountTeacherPage } from "../../classroom/teacher_page.js";
export { mountBoard as board } from "./board_host.js";
export { mountShell as shell } from "./shell_host.js";
export { mountAllFeatures as allFeatures } from "./table_host.js";
