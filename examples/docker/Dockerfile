# DeepSpeed with prebuilt ops, in an image that has no compiler. Neither stage needs a GPU.
# From the top of extbuild's repository:
#     docker build -f examples/docker/Dockerfile --build-arg ARCH=8.0,9.0 .

FROM debian:bookworm-slim AS base
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv ca-certificates libgomp1
RUN useradd --create-home --uid 1000 app
USER app
ARG TORCH=2.14.1
RUN python3 -m venv /home/app/venv && /home/app/venv/bin/pip install --no-cache-dir torch==$TORCH
ENV PATH=/home/app/venv/bin:/usr/bin:/bin

FROM base AS build
USER root
RUN PATH=$PATH:/usr/sbin:/sbin apt-get install -y --no-install-recommends g++ pkg-config python3-dev \
    libarchive-dev libcurl4-openssl-dev libelf-dev libjansson-dev libssl-dev libyaml-dev
USER app
COPY --chown=app . /home/app/extbuild
RUN pip install --no-cache-dir /home/app/extbuild
ARG ARCH=9.0
ARG OPS="--cpu-adam --fused-adam"
ENV EXTBUILD_HOME=/home/app/cache
# The cache holds nvcc, the sources and finished wheels from one image build to the next.
RUN --mount=type=cache,target=/home/app/cache,uid=1000 \
    extbuild fetch deepspeed $OPS --arch $ARCH --no-deps --lock /home/app/ops.lock
RUN --mount=type=cache,target=/home/app/cache,uid=1000 \
    extbuild --locked /home/app/ops.lock --offline --wheel-dir /home/app/wheels

FROM base
COPY --from=build /home/app/wheels /home/app/wheels
RUN pip install --no-cache-dir /home/app/wheels/*.whl
RUN python -c "import torch, deepspeed.ops.adam.cpu_adam_op, deepspeed.ops.adam.fused_adam_op"
