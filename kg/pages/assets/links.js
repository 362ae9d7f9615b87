// Follows the pages' own links without loading the application anew, and scrolls to a cited sentence.
export default function ({ setTriggerValue }) {
  window.kgListeners?.abort();
  window.kgListeners = new AbortController();
  const options = { signal: window.kgListeners.signal };

  function follow(event) {
    const link = event.target.closest?.("a.inward");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    setTriggerValue("followed", link.getAttribute("href"));
    document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  }

  function reveal(event) {
    if (event.animationName === "cited") event.target.scrollIntoView({ block: "center" });
  }

  document.addEventListener("click", follow, options);
  document.addEventListener("animationstart", reveal, options);
  document.querySelector(".cited")?.scrollIntoView({ block: "nearest" });
}
