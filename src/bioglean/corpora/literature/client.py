"""Patient, verified downloads from one service."""

import hashlib
import logging
from collections.abc import Mapping
from importlib.metadata import version

import requests
from requests.adapters import HTTPAdapter, Retry

from bioglean.errors import BiogleanError

BACKOFF_SECONDS = 2.0
_BODY_ATTEMPTS = 4
_TIMEOUT = (20, 120)  # seconds to connect, and of silence
log = logging.getLogger(__name__)


class DownloadError(BiogleanError):
    def __init__(self, message: str, status: int | None) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """urllib3 retries up to the headers, and honours Retry-After. A body that is cut or corrupt is retried here."""

    def __init__(self, setting: str) -> None:
        """`setting` is the config key that holds the service's address."""
        self._setting = setting
        retry = Retry(
            total=8,
            connect=2,
            status_forcelist=(429, 500, 502, 503, 504),
            backoff_factor=BACKOFF_SECONDS,
            raise_on_status=False,
        )
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"bioglean/{version('bioglean')} {requests.utils.default_user_agent()}"
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def get(self, url: str, query: Mapping[str, str] | None = None, md5: str | None = None) -> bytes:
        for _ in range(_BODY_ATTEMPTS):
            with self._open(url, query) as response:
                try:
                    body = response.content
                except requests.RequestException:
                    cause = "the connection broke midway"
                else:
                    if not md5 or (found := hashlib.md5(body, usedforsecurity=False).hexdigest()) == md5.lower():
                        return body
                    cause = f"its MD5 is {found}, not the published {md5}"
            log.warning("%s: %s", url, cause)
        raise self.failure(url, cause)

    def failure(self, url: str, cause: str, status: int | None = None) -> DownloadError:
        return DownloadError(f"cannot download {url}: {cause}. The setting {self._setting} changes the address", status)

    def _open(self, url: str, query: Mapping[str, str] | None) -> requests.Response:
        try:
            response = self._session.get(url, params=query, stream=True, timeout=_TIMEOUT)
        except requests.RequestException as error:
            raise self.failure(url, str(error)) from None
        if not response.ok:
            response.close()
            raise self.failure(url, f"HTTP {response.status_code} {response.reason}", response.status_code)
        return response
