FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 10001 --no-create-home bogey \
    && install -d -o bogey -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV BOGEY_DATABASE=/data/bogey.db PYTHONUNBUFFERED=1

# The token comes from the environment: docker run -e BOGEY_TOKEN
ENTRYPOINT ["bogey"]
CMD ["run", "--idle-on-error"]
