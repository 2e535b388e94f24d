"""A run's secret, such as the key of an endpoint to check, held encrypted until it ends."""

import base64
import hashlib
import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from filelock import FileLock

from fairsense.errors import SettingsError
from fairsense.settings import Settings
from fairsense.store.blobs import Blobs

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class Secrets:
    def __init__(self, blobs: Blobs, settings: Settings) -> None:
        self._blobs, self._settings = blobs, settings

    def put(self, run_id: str, secret: str) -> None:
        self._blobs.put(f"{run_id}/secret/key", self._cipher.encrypt(secret.encode()))

    def get(self, run_id: str) -> str | None:
        from cryptography.fernet import InvalidToken

        token = self._blobs.get(f"{run_id}/secret/key")
        try:
            return None if token is None else self._cipher.decrypt(token).decode()
        except InvalidToken:
            raise SettingsError(
                "The stored key cannot be decrypted. "
                "Give every API and worker the same FAIRSENSE_SECRET_KEY."
            ) from None

    def erase(self, run_id: str) -> None:
        self._blobs.erase(f"{run_id}/secret")

    @cached_property
    def _cipher(self) -> "Fernet":
        from cryptography.fernet import Fernet

        if self._settings.secret_key:
            key = self._settings.secret_key.get_secret_value()
        else:
            path = self._settings.home / "secret.key"
            with FileLock(f"{path}.lock"):
                path.touch(mode=0o600)
                if not (key := path.read_text()):
                    path.write_text(key := secrets.token_urlsafe(32))
        return Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))
