"""The Streamlit host: components that mount the frontend on a page."""
