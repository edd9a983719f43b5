"""One episode against `onshell serve`, answered by the baseline that never looks at the picture.

python examples/openreward_episode.py [http://127.0.0.1:8080]
"""

import os
import sys

from openreward import OpenReward

from onshell.benchmarks.feynmanbench import blind

url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
os.environ.update(OPENREWARD_API_URL=url, OPENREWARD_SESSION_URL=url, OPENREWARD_DISABLE_UPDATE_CHECK="1")

with OpenReward(api_key="unused") as client:
    environment = client.environments.get("feynmanbench", base_url=url)
    with environment.session(split="test", index=0) as session:
        picture, text = session.get_prompt()
        result = session.call_tool("submit_answer", {"answer": blind.reply(text.text)})
print(result.reward, result.metadata["reason"])
