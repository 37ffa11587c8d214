// The adapter for anywidget.
export default {
  render({ model, el }) {
    const view = mount(el, (message) => model.send(message));
    const draw = () => view.draw(model.get("_state"));
    model.on("change:_state", draw);
    draw();
    return () => {
      model.off("change:_state", draw);
      view.close();
    };
  },
};
