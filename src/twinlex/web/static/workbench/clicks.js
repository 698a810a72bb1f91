// A click often moves the rows under the pointer, so the second half of a double click must hit nothing.
// Buttons that people press in quick succession on purpose say so with `data-repeats`.

export function ignoreSecondClicks() {
  let repeats = false;
  const guard = (event) => {
    const onRepeating = Boolean(event.target.closest("[data-repeats]"));
    if (event.detail <= 1) repeats = onRepeating;
    else if (!(repeats && onRepeating) && !event.target.closest("input, textarea, select")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
  // A key that is held down repeats as well.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), {
    capture: true,
  });
}
