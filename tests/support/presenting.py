"""Driving a presenter as its front end would."""


def do(presenter, action, **fields):
    """Send a message that must be accepted."""
    state = presenter.handle({"do": action, **fields})
    assert not (state["notice"] and state["notice"]["error"]), state["notice"]
    return state


def refused(presenter, action, **fields):
    """Send a message that must be refused, and give the notice."""
    notice = presenter.handle({"do": action, **fields})["notice"]
    assert notice and notice["error"]
    return notice


def settle(presenter, limit=5000):
    """Let everything happen that happens by itself."""
    for _ in range(limit):
        if presenter.state["tick"] is None:
            return presenter.state
        presenter.handle({"do": "tick", "revision": presenter.state["revision"]})
        while "move" in presenter.state["lab"]["running"]:
            presenter.handle({"do": "poll"})
    raise AssertionError("The presenter never came to rest.")


def lit_words(state):
    runs = [run for page in state["page"]["pages"] for block in page["blocks"] for run in block]
    return "".join(run["text"] for run in runs if "lit" in run.get("styles", ()))
