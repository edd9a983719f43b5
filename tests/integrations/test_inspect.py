import pytest

import onshell
from onshell.messages import data_url
from tests.chat_server import ChatServer
from tests.integrations.cases import RIGHT
from tests.integrations.frameworks import inspect_eval, need


@pytest.fixture(autouse=True)
def installed():
    need("inspect")


def test_options_reach_the_train_split_and_the_picture_outlives_another_solver():
    options = {"split": "train", "sector": "B1,B2", "vertices": "2-4", "view": "sketch", "limit": 2}
    words = [word for name, value in options.items() for word in ("-T", f"{name}={value}")]
    with ChatServer(lambda request: "No idea.") as server:
        inspect_eval("feynmanbench", server.url, *words, "--solver", "generate", "--epochs", 2)
    pictures = [[data_url(task.image)] for task in onshell.load("feynmanbench", **options)]
    assert sorted(request.images for request in server.requests) == sorted(pictures * 2)


@pytest.mark.parametrize("bad", [0, 1])
def test_reasoning_is_not_graded_and_a_bad_reference_is_left_out_of_the_means(bad):
    from inspect_ai import eval
    from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model

    from onshell.integrations.inspect_ai import phybench

    task = phybench(limit=3)
    task.dataset[bad].target = r"\frac{m}{"
    contents = [RIGHT, RIGHT, [ContentText(text="No idea."), ContentReasoning(reasoning=RIGHT)]]
    outputs = [ModelOutput.from_content("mockllm", content) for content in contents]
    for output in outputs:
        output.usage = ModelUsage()  # or the mock would fetch a tokenizer to count
    model = get_model("mockllm/model", custom_outputs=outputs)
    [log] = eval(task, model=model, display="none", log_dir="logs", max_samples=1)
    means = {score.name: score.metrics["mean"].value for score in log.results.scores}
    assert means == {"reward": 0.5, "eed_score": 50, "accuracy": 0.5, "truncated": 0}
