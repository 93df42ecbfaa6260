"""Posting JSON to an address. The address may hold a secret, so no message repeats more than its host."""

import base64
import http.client
import socket
import ssl
import threading
from contextlib import closing, suppress
from urllib.parse import quote, unquote, urlsplit

from parlour.errors import InputError

ANSWER_S = 5.0
_NO_ADDRESS = "That is not a web address. Write it as http://192.168.1.40/json/state"
# What an address has as it is. Anything else, such as a space or an accent, is escaped as a browser would.
_UNESCAPED = "%/?:@!$&'()*+,;=[]"


class Address:
    """No proxy is used and no redirect is followed, so a highlight goes only where the owner said."""

    def __init__(self, url: str) -> None:
        try:
            self._parts = parts = urlsplit(url.strip())
            self._host, self._port = (parts.hostname or "").encode("idna").decode(), parts.port
            self._path = quote((parts.path or "/") + (parts.query and f"?{parts.query}"), _UNESCAPED)
            login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}".encode()
            http.client.HTTPConnection(self._host, 80)  # It opens nothing, and refuses a host that it could not send.
        except (ValueError, http.client.InvalidURL):
            raise InputError(_NO_ADDRESS) from None
        if parts.scheme not in ("http", "https") or not self._host or self._port == 0:
            raise InputError(_NO_ADDRESS)
        self.site = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        self._headers = {"Content-Type": "application/json", "User-Agent": "Parlour", "Connection": "close"}
        if "@" in parts.netloc:
            self._headers["Authorization"] = f"Basic {base64.b64encode(login).decode()}"

    def post(self, body: bytes, answer_s: float = ANSWER_S) -> str | None:
        """Returns what went wrong, in words for the owner."""
        try:
            status = self._status_for(body, answer_s)
        except TimeoutError:
            return f"It did not answer within {answer_s:g} s."
        except socket.gaierror:
            return "Its name is not known on this network."
        except ssl.SSLCertVerificationError:
            return "Its certificate is not trusted."
        except (ssl.SSLError, http.client.HTTPException):
            return f"It did not answer in {self._parts.scheme.upper()}."
        except OSError as error:
            return f"It cannot be reached ({error.strerror})."
        if 300 <= status < 400:
            return f"It answered {status}: it has moved. Give its new address."
        return None if 200 <= status < 300 else f"It answered {status}."

    def _status_for(self, body: bytes, answer_s: float) -> int:
        kind = http.client.HTTPSConnection if self._parts.scheme == "https" else http.client.HTTPConnection
        with closing(kind(self._host, self._port or kind.default_port, timeout=answer_s)) as connection:
            connection.connect()
            # A socket's own timeout starts again with each byte, so an answer that trickles would never end.
            deadline = threading.Timer(answer_s, _hang_up, (connection.sock, is_late := threading.Event()))
            deadline.daemon = True
            deadline.start()
            try:
                connection.request("POST", self._path, body, self._headers)
                with connection.getresponse() as response:
                    return response.status
            finally:
                deadline.cancel()
                if is_late.is_set():
                    raise TimeoutError


def _hang_up(link: socket.socket, is_late: threading.Event) -> None:
    is_late.set()
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
