# docker build --tag bot .
# docker run --publish 127.0.0.1:8080:8080 --env NLUAUG_TOKEN bot
FROM python:3.11-slim
WORKDIR /bot
COPY requirements*.txt ./
RUN pip install --no-cache-dir --requirement requirements-server.txt
# Only what the model runs from, so that no other file of this folder ends up in an image.
COPY --chown=nobody config.json *.onnx *.npz tokenizer.json serve.py ./
COPY --chown=nobody nluaug_runtime nluaug_runtime
USER nobody
EXPOSE 8080
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8080/health')"]
# Inside a container, only ports that are published can be reached.
ENTRYPOINT ["python", "serve.py", "--host", "0.0.0.0"]
