"""Writes user.creds, and operator.conf for a NATS server that admits that user and no other."""
import base64
import binascii
import json
import subprocess
from pathlib import Path

OPERATOR, ACCOUNT, USER, SEED = (ord(letter) - ord("A") << 3 for letter in "OAUS")


def openssl(*arguments):
    return subprocess.check_output(["openssl", *arguments])


def nkey(raw):
    checked = raw + binascii.crc_hqx(raw, 0).to_bytes(2, "little")
    return base64.b32encode(checked).decode().rstrip("=")


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


class Key:
    def __init__(self, kind):
        self.file = f"{kind}.key"
        openssl("genpkey", "-algorithm", "ed25519", "-out", self.file)
        der = ("pkey", "-in", self.file, "-outform", "der")
        self.public = nkey(bytes([kind]) + openssl(*der, "-pubout")[-32:])
        self.seed = nkey(bytes([SEED | kind >> 5, (kind & 31) << 3]) + openssl(*der)[-32:])

    def vouch(self, subject, kind, **claims):
        head = {"typ": "JWT", "alg": "ed25519-nkey"}
        nats = {"type": kind, "version": 2, **claims}
        body = {"iat": 1, "iss": self.public, "sub": subject.public, "nats": nats}
        text = ".".join(encode(json.dumps(part).encode()) for part in (head, body))
        Path("claims").write_text(text)
        signature = openssl("pkeyutl", "-sign", "-rawin", "-inkey", self.file, "-in", "claims")
        return f"{text}.{encode(signature)}"


operator, account, user = Key(OPERATOR), Key(ACCOUNT), Key(USER)
unlimited = {"subs": -1, "data": -1, "payload": -1}
account_token = operator.vouch(account, "account", limits={**unlimited, "conn": -1})
Path("operator.conf").write_text(
    f"operator: {operator.vouch(operator, 'operator')}\n"
    f"resolver: MEMORY\nresolver_preload: {{{account.public}: {account_token}}}\n"
)
Path("user.creds").write_text(
    f"-----BEGIN NATS USER JWT-----\n{account.vouch(user, 'user', **unlimited)}\n"
    "------END NATS USER JWT------\n\n"
    f"-----BEGIN USER NKEY SEED-----\n{user.seed}\n------END USER NKEY SEED------\n"
)
