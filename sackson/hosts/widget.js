// The adapter for anywidget.
export default {
  render({ model, el }) {
    editorSource.fetch = () => new Promise((resolve, reject) => {
      model.on("msg:custom", ({ editor }) => (editor ? resolve(URL.createObjectURL(new Blob([editor], { type: "text/javascript" }))) : reject()));
      model.send({ want: "editor" });
    });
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
