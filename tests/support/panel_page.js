// The adapter for Panel's JSComponent.
export function render({ model, el }) {
  const view = mount(el, (message) => model.send_msg(message));
  const draw = () => view.draw(JSON.parse(model.state));
  model.on("state", draw);
  model.on("remove", () => view.close());
  draw();
}
