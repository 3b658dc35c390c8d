"""Debian's nginx on loopback, with its stock MIME types."""

from tests.support.programs import find_program
from tests.support.servers import Server, find_free_port

# One process, so that it runs as the test's user and leaves no worker behind.
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log /dev/stdout;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        root "{root}";
    }}
}}
"""


def create_nginx_server(site_directory, work_directory):
    """Serve `site_directory` under a sub-path of two segments. The access log is the server's `output`."""
    port, root, config_file = find_free_port(), site_directory.parents[1], work_directory / "nginx.conf"
    config_file.write_text(CONFIG.format(port=port, root=root))
    command = find_program("nginx"), "-p", work_directory, "-c", config_file, "-e", "stderr"
    return Server(*command, port=port, path=f"/{site_directory.relative_to(root).as_posix()}/", health_path="")
