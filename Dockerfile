FROM python:3.15-slim-trixie

WORKDIR /srv/genmodel
COPY requirements.txt .
RUN python -m venv /srv/venv && /srv/venv/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /srv/venv/bin/pip install --no-cache-dir --no-deps .
# A new volume takes this folder's mode, so that the server's user can write to it.
RUN mkdir -m 1777 /srv/classes

# One thread for linear algebra, because the matrices are small and the students are many.
ENV PATH=/srv/venv/bin:$PATH HOME=/tmp PYTHONUNBUFFERED=1 OPENBLAS_NUM_THREADS=1 MALLOC_ARENA_MAX=2
ENV GENMODEL_ADDRESS="" GENMODEL_DATA=/srv/classes
USER 10001:10001
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health', timeout=4)"]
CMD ["genmodel", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
