"""The pages, for `streamlit run app.py`. KG_WORKSPACE names the workspace."""

from kg.pages.frame import show_pages

show_pages()
