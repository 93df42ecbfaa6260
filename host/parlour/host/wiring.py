"""Everything that runs on the host, wired together."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter

from parlour.bus.address import BrokerAddress
from parlour.bus.broker import EmbeddedBroker
from parlour.bus.serial.bridge import Bridge
from parlour.bus.serial.port import find_port
from parlour.bus.topics import DEFAULT_TABLE
from parlour.errors import InputError
from parlour.host.camera_link import linked_camera, remembered_camera
from parlour.host.folder_camera import FolderCamera, photos_in
from parlour.host.services import background_work, build_services
from parlour.referee.clock import Clock
from parlour.referee.folder import DataFolder
from parlour.referee.probe import has_referee
from parlour.referee.referee import Referee
from parlour.referee.service import RefereeService
from parlour.store.store import Store
from parlour.table.model import Table
from parlour.upkeep.auto_backup import AutoBackup
from parlour.upkeep.layouts import load_layouts
from parlour.upkeep.settings import NO_BOARD, Settings, update_settings
from parlour.venue.home_assistant import HomeAssistant
from parlour.virtual.tables import VirtualTables
from parlour.vision.live.devices import is_attached
from parlour.vision.live.service import CameraService
from parlour.web import setup
from parlour.web.address import SiteAddress, welcome
from parlour.web.app import build_app
from parlour.web.routes import health
from parlour.web.routes import virtual as virtual_routes
from parlour.web.server import WebServer
from parlour.web.services import Services

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Host:
    url: str
    broker: BrokerAddress
    folder: DataFolder
    services: Services
    backup: AutoBackup
    has_hardware: bool

    @property
    def referee(self) -> Referee:
        return self.services.referee

    @property
    def welcome(self) -> str:
        access = self.services.access
        codes = access.join_code, access.owner.first_use_code
        return welcome(self.services.address, self.url, *codes, is_logged=not sys.stdout.isatty())


@contextmanager
def running_host(folder: DataFolder, options: Settings) -> Iterator[Host]:
    """The folder must be claimed. Raises JournalDamaged."""
    calibration, layouts = load_layouts(options, folder, log.warning)

    def table_for(table_id: str) -> Table:
        return layouts.get(table_id) or layouts[DEFAULT_TABLE]

    with ExitStack() as parts:
        web = parts.enter_context(WebServer(options.host, options.port))
        address, clock = SiteAddress(web.host, web.port, options.phone_url), Clock()
        services = build_services(
            parts.enter_context(Store(folder.journal)), folder, table_for, address, clock, options
        )
        referee = services.referee
        referee.keep(DEFAULT_TABLE, has_dials=options.dials)
        for table_id, other in options.tables.items():
            referee.keep(table_id, has_dials=other.dials)
        backup = parts.enter_context(AutoBackup(folder, referee))
        broker, is_up = _broker(options, parts)
        service = parts.enter_context(RefereeService(referee, broker, services.pictures))
        if is_up:
            with suppress(InputError):
                service.connection.wait_until_connected()
        if options.home_assistant:
            parts.enter_context(HomeAssistant(referee, broker))
        parts.enter_context(services.videos.connected(broker))

        if options.camera and Path(options.camera).is_dir():
            if not calibration:
                raise InputError(
                    f"{options.camera}: photos need --calibration; make one with `parlour calibrate table`"
                )
            photos = iter(photos_in(Path(options.camera)))
            parts.enter_context(FolderCamera(photos, calibration, broker, DEFAULT_TABLE))
            source = None
        else:
            source = options.camera or remembered_camera(calibration)
        camera = CameraService(source, options.calibration or folder.calibration)
        parts.enter_context(linked_camera(camera, broker, DEFAULT_TABLE, options.record))
        if options.board != NO_BOARD:
            parts.enter_context(Bridge(broker, DEFAULT_TABLE, options.board, report=log.warning))

        parts.enter_context(background_work(services))
        virtual = parts.enter_context(VirtualTables(services.seating, services.controls.calls, services.phones, broker))
        app = build_app(services, clock.steady)
        app.include_router(health.router(referee, folder, lambda: service.connection.connected))
        app.include_router(_wizard(camera, layouts, folder, options))
        app.include_router(virtual_routes.router(virtual))
        web.serve(app)
        # Closing it first means that no request reaches a closed journal.
        parts.push(web)
        has_hardware = bool(options.camera or source) or _has_board(options.board)
        yield Host(web.url, broker, folder, services, backup, has_hardware)


def _has_board(name: str) -> bool:
    try:
        return name != NO_BOARD and bool(find_port(name))
    except InputError:
        return False


def _wizard(camera: CameraService, layouts: dict[str, Table], folder: DataFolder, options: Settings) -> APIRouter:
    def adopt(table: Table) -> None:
        layouts[DEFAULT_TABLE] = table
        # Only a device can have been chosen in the wizard; any other source came from the settings or a flag.
        chosen = {"camera": camera.source} if is_attached(camera.source or "") else {}
        update_settings(folder.settings, table=None, **chosen)

    calibration = options.calibration or folder.calibration
    return setup.router(camera, calibration, folder.table, layouts[DEFAULT_TABLE], adopt)


def _broker(options: Settings, parts: ExitStack) -> tuple[BrokerAddress, bool]:
    """And whether it answers. One that does not may only be slower to boot, so the host starts without it."""
    if not options.broker:
        return parts.enter_context(EmbeddedBroker(options.mqtt_port)).address, True
    address = BrokerAddress.parse(options.broker)
    try:
        is_taken = has_referee(address)
    except InputError as error:
        log.warning("%s. Parlour will keep trying.", error)
        return address, False
    if is_taken:
        raise InputError(
            f"{address}: already has a referee, which serves all its tables; stop it, or use another broker"
        )
    return address, True
