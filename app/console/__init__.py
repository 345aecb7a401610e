"""The Streamlit console. A page draws and calls the service; it decides nothing."""
