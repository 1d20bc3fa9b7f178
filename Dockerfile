# docker build --tag rung .                       The service and its workers
# docker build --tag rung:cuda --target cuda .    `rung train` on a GPU
# docs/operating.md has the options that the sandbox needs from `docker run`.

FROM node:24-bookworm-slim AS toolchains
# The sandbox, and what students' programs are built and run with. `rung train` needs the certificates and venv.
# The JDK does not install without the folder for its manual pages.
RUN mkdir --parents /usr/share/man/man1 \
 && apt-get update \
 && apt-get install --yes --no-install-recommends \
      bubblewrap gcc g++ libc6-dev default-jdk-headless python3 python3-venv ca-certificates tini \
      python3-pip python3-pytest junit4 junit5 libassertj-core-java catch2 doctest-dev libgtest-dev \
 && rm -rf /var/lib/apt/lists/*
# Not 1000, which is usually a person on the host, who could then look into the jails.
RUN useradd --uid 10001 --user-group --create-home rung \
 && install --directory --owner rung --group rung --mode 700 /data /home/rung/.cache


FROM toolchains AS packages
RUN apt-get update && apt-get install --yes --no-install-recommends make
WORKDIR /opt/rung
COPY package.json package-lock.json ./
# Only SQLite needs an install script. Compiling it keeps the image to what the lock file vouches for.
RUN npm ci --omit=dev --ignore-scripts
RUN npm run --prefix node_modules/better-sqlite3 build-release -- --nodedir=/usr/local --jobs=max
# SQLite's sources and objects, and the ONNX runtimes of other systems.
RUN rm -rf node_modules/better-sqlite3/deps node_modules/better-sqlite3/build/Release/obj* \
      node_modules/onnxruntime-node/bin/*/darwin node_modules/onnxruntime-node/bin/*/win32


FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Packing builds. So the image holds the same files as any other install.
RUN npm pack --loglevel=warn && tar --extract --file rung-*.tgz && chmod -R a+rX package


FROM toolchains AS trainer
COPY models/trainer/requirements.txt /tmp/
# On x86-64, PyPI's PyTorch brings CUDA's libraries with it. The driver is the host's.
RUN python3 -m venv /opt/trainer \
 && /opt/trainer/bin/pip install --no-cache-dir --requirement /tmp/requirements.txt


FROM toolchains AS service
COPY --from=packages /opt/rung/node_modules /opt/rung/node_modules
COPY --from=build /src/package /opt/rung
RUN ln --symbolic /opt/rung/dist/bot/cli/main.js /usr/local/bin/rung
ENV RUNG_DATA=/data RUNG_WEB_HOST=0.0.0.0 RUNG_WEB_PORT=7864
USER 10001:10001
WORKDIR /home/rung
EXPOSE 7864
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.RUNG_WEB_PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# A killed jail leaves an orphan, and Node as process 1 would never reap it.
ENTRYPOINT ["tini", "--", "rung"]
CMD ["serve"]


# For training alone: NVIDIA's container toolkit mounts over part of /proc, after which no jail can start.
FROM service AS cuda
COPY --from=trainer /opt/trainer /opt/trainer
ENV RUNG_PYTHON=/opt/trainer/bin/python NVIDIA_DRIVER_CAPABILITIES=compute,utility ONNXRUNTIME_NODE_INSTALL=skip
HEALTHCHECK NONE
CMD ["train"]


# The last stage is the one built by default.
FROM service
