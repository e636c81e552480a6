FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/easy-peasy \
    && /opt/easy-peasy/bin/pip install --no-cache-dir .

FROM python:3.11-slim
COPY --from=build /opt/easy-peasy /opt/easy-peasy
COPY deploy/keep_running.py /opt/easy-peasy/
RUN useradd --uid 10001 --no-create-home easy-peasy \
    && install -d -o easy-peasy -m 700 /data
ENV PATH=/opt/easy-peasy/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
CMD ["python", "/opt/easy-peasy/keep_running.py", "easy-peasy"]
