"""The ASGI parts of the app besides its pages: routes, middleware and lifespan."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.middleware import Middleware
from starlette.routing import WebSocketRoute

from genmodel.data.presets import get_presets
from genmodel.server.assets import AssetMiddleware, precompress_main_script
from genmodel.server.classroom.context import ClassroomContext
from genmodel.server.classroom.student_route import handle_student
from genmodel.server.classroom.teacher_route import handle_teacher
from genmodel.server.connection import SocketHandler, create_endpoint
from genmodel.server.live import handle_board
from genmodel.server.origin import SameOriginMiddleware
from genmodel.server.settings import ServerSettings
from genmodel.server.sub_path import SubPathMiddleware
from genmodel.server.table_jobs import handle_table_job
from genmodel.tables import cache
from genmodel.tables.teacher_tables import load_teacher_presets

MIDDLEWARE = [Middleware(SameOriginMiddleware), Middleware(SubPathMiddleware), Middleware(AssetMiddleware)]


def create_routes(settings: ServerSettings, classroom: ClassroomContext) -> list[WebSocketRoute]:
    handlers: dict[str, SocketHandler] = {
        "live": handle_board,
        "tables": partial(handle_table_job, settings.tables_directory),
        "student": partial(classroom.run_handler, handle_student),
        "teacher": partial(classroom.run_handler, handle_teacher),
    }
    return [
        WebSocketRoute(f"{prefix}/{name}", create_endpoint(handler))
        for name, handler in handlers.items()
        for prefix in ("", "/{prefix:path}")  # the second is for server.baseUrlPath
    ]


@asynccontextmanager
async def run_lifespan(settings: ServerSettings, classroom: ClassroomContext) -> AsyncIterator[None]:
    """Fill the caches, run the background tasks, and close the database on shutdown."""
    get_presets()
    load_teacher_presets(settings.tables_directory)
    precompress_main_script()
    # NumPy releases the GIL many times per frame. By default, a busy page script would hold it for 5 ms each time.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # so that later collections skip the imported libraries
    tasks = [asyncio.create_task(cache.evict_expired_entries()), asyncio.create_task(classroom.watcher.poll_database())]
    yield
    for task in tasks:
        task.cancel()
    await classroom.close()
