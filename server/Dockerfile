# Build from the project's root: docker build -f server/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY protocol protocol
COPY server server
COPY client client
RUN python -m venv /opt/boardroom \
    && /opt/boardroom/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/boardroom /opt/boardroom
RUN useradd --uid 7474 --no-create-home boardroom \
    && install -d -o boardroom -m 700 /data
USER boardroom
ENV PATH=/opt/boardroom/bin:$PATH BOARDROOM_HOST=0.0.0.0 BOARDROOM_PORT=7474 BOARDROOM_DATA=/data \
    BOARDROOM_CACHE=/data/cache
VOLUME /data
EXPOSE 7474
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-m", "boardroom_server.healthcheck"]
ENTRYPOINT ["boardroom-server"]
CMD ["serve"]
