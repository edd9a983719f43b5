# Both benchmarks as OpenReward environments. OpenReward builds the Dockerfile at the root of a repository.
FROM python:3.11-slim

WORKDIR /app
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir ".[openreward]"

# PHYBench goes into the image, so that a server starts without the Hugging Face Hub.
RUN python -c "import onshell; onshell.load('phybench')"
ENV HF_HUB_OFFLINE=1 OPENREWARD_USE_STRUCTURED_LOGS=1

EXPOSE 8080
CMD ["onshell", "serve", "--host", "0.0.0.0", "--port", "8080"]
