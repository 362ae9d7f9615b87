"""The Streamlit pages. `frame.show_pages` draws them, and `server.serve` serves them."""
