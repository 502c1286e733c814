export interface GestureListener {
  /** In CSS pixels. */
  drag(right: number, down: number): void;
  /** Above 1 moves away. */
  zoom(factor: number): void;
  tap(x: number, y: number): void;
}

const TAP_SLOP_PX = 6;

/** Drags, pinches, the wheel and taps, from a mouse or fingers. */
export function onGestures(element: HTMLElement, listener: GestureListener): void {
  const pointers = new Map<number, PointerEvent>();
  let travelledPx = 0;
  const spread = (): number => {
    const [a, b] = pointers.values();
    return Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
  };
  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travelledPx = pointers.size > 1 ? Infinity : 0;
  });
  element.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const spreadBefore = pointers.size > 1 ? spread() : 0;
    pointers.set(event.pointerId, event);
    travelledPx += Math.hypot(right, down);
    if (spreadBefore) listener.zoom(spreadBefore / spread());
    else listener.drag(right, down);
  });
  element.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelledPx < TAP_SLOP_PX) listener.tap(event.offsetX, event.offsetY);
  });
  element.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      listener.zoom(Math.exp(event.deltaY / 1000));
    },
    { passive: false },
  );
}
