// Where the map's labels go, so that they cover neither each other nor a dot.

const HEIGHT = 15;
const GAP = 2;
// Which way a label lies from its dot, in order of preference.
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * For dots of {x, y, radius, labelWidth}, the most important first, each label's box.
 * A box is `crowded` if it found no free place. Zooming in makes room.
 */
export function placeLabels(dots, frame) {
  const taken = dots.map(({ x, y, radius }) => ({
    x: x - radius,
    y: y - radius,
    width: 2 * radius,
    height: 2 * radius,
  }));
  const inside = (box) =>
    box.x >= 0 && box.y >= 0 && box.x + box.width <= frame.width && box.y + box.height <= frame.height;
  return dots.map((dot) => {
    const boxes = DIRECTIONS.map((direction) => boxBeside(dot, direction));
    const free = boxes.find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free ?? { ...(boxes.find(inside) ?? boxes[0]), crowded: true };
  });
}

function boxBeside({ x, y, radius, labelWidth: width }, [right, down]) {
  const reach = radius + GAP;
  return {
    x: x - width / 2 + right * (width / 2 + reach + (down ? -GAP : GAP)),
    y: y - HEIGHT / 2 + down * (HEIGHT / 2 + (right ? GAP : reach)),
    width,
    height: HEIGHT,
  };
}
