FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
WORKDIR /source
COPY . .
# Installing builds the editor too.
RUN --mount=type=cache,target=/root/.cache/pip --mount=type=cache,target=/root/.npm \
    python -m venv /opt/talkloom && /opt/talkloom/bin/pip install --constraint constraints.txt '.[embeddings]'

FROM python:3.11-slim-bookworm
RUN apt-get update && apt-get install --yes --no-install-recommends tini && rm -r /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data talkloom \
    && install --directory --owner talkloom --group talkloom --mode 700 /data
COPY --from=build /opt/talkloom /opt/talkloom
ENV PATH=/opt/talkloom/bin:$PATH TALKLOOM_HOME=/data TALKLOOM_LOG_FORMAT=json TALKLOOM_LOG_LEVEL=info
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m CMD ["python", "-I", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# tini reaps orphans, and passes SIGTERM to the server alone: running turns still need their script workers.
ENTRYPOINT ["tini", "--"]
CMD ["talkloom", "serve", "--host", "0.0.0.0"]
