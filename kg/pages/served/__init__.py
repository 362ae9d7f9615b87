"""The script and the settings that `kg ui` hands to Streamlit."""
