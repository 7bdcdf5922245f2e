# One image for every service: `ttw serve SERVICE` chooses.
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/ttw
COPY requirements.txt /src/
RUN /opt/ttw/bin/pip install --no-cache-dir --requirement /src/requirements.txt
COPY pyproject.toml README.md /src/
COPY libs /src/libs
COPY services /src/services
RUN /opt/ttw/bin/pip install --no-cache-dir --no-deps /src

FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 1000 --create-home ttw \
    && install -d -o ttw -g ttw /data /cache /handover
COPY --from=build /opt/ttw /opt/ttw
ENV PATH=/opt/ttw/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TTW_DATA_DIR=/data \
    TTW_CACHE_DIR=/cache \
    HF_HOME=/cache/huggingface
USER 1000:1000
WORKDIR /home/ttw
CMD ["ttw", "--help"]
