"""What `kg ui` gives Streamlit to run. It has a folder to itself because Streamlit puts that folder on `sys.path`."""

from kg.pages.frame import show_pages

show_pages()
