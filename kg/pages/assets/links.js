// Follows the pages' own links without loading the application anew, and scrolls to a cited sentence.
export default function () {
  window.kgListeners?.abort();
  window.kgListeners = new AbortController();
  const options = { signal: window.kgListeners.signal };

  function follow(event) {
    const link = event.target.closest?.("a.inward");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // Streamlit follows the history. Its `switch_page` would add two entries, and so break the Back button.
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  }

  function reveal(event) {
    if (event.animationName === "cited") event.target.scrollIntoView({ block: "center" });
  }

  document.addEventListener("click", follow, options);
  document.addEventListener("animationstart", reveal, options);
  document.querySelector(".cited")?.scrollIntoView({ block: "nearest" });
}
