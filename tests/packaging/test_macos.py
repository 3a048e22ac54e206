"""The real build.spec and scripts/bundle.py on a pretended Mac, with stand-ins for the tools."""

import os
import plistlib
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from scripts import bundle
from scripts.bundling import macos, notices
from tests import needs

ROOT = Path(__file__).resolve().parents[2]


def install(folder, name, *platforms):
    info = folder / f"{name.replace('-', '_')}-2.9.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 2.9\n")
    (info / "WHEEL").write_text("".join(f"Tag: cp311-cp311-{each}\n" for each in platforms))


@pytest.fixture
def mac(tmp_path, monkeypatch):
    """It has the Python of python.org, and wheels that suit the oldest macOS."""
    needs.package("tkinter")
    site = tmp_path / "site"
    install(site, "numpy", "macosx_11_0_arm64")
    install(site, "pygame-ce", "macosx_10_11_universal2", "macosx_14_0_arm64")
    install(site, "pyinstaller", "macosx_10_13_universal2")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setitem(sysconfig.get_config_vars(), "MACOSX_DEPLOYMENT_TARGET", "10.9")
    monkeypatch.setattr(macos.platform, "machine", lambda: "arm64")
    monkeypatch.setattr(notices, "text", lambda *_: "")
    monkeypatch.setattr(sys, "platform", "darwin")

    def plist(*arguments):
        monkeypatch.setattr(sys, "argv", ["build.spec", *arguments])
        pure = [
            (name, "", "PYMODULE")
            for name in ("tkinter", "pygame", "numpy", "ifaddr", "websockets")
        ]
        found = SimpleNamespace(pure=pure, scripts=[], binaries=[], datas=[])
        given = {name: Mock() for name in ("BUNDLE", "COLLECT", "EXE", "PYZ")}
        given |= {"Analysis": Mock(return_value=found), "SPECPATH": ROOT, "workpath": tmp_path}
        runpy.run_path(str(ROOT / "build.spec"), given)
        return plistlib.loads(plistlib.dumps(given["BUNDLE"].call_args.kwargs["info_plist"]))

    return SimpleNamespace(site=site, plist=plist)


def test_a_release_states_the_oldest_macos_that_the_docs_name(mac):
    assert mac.plist("--strict")["LSMinimumSystemVersion"] == "11.0.0"
    assert "macOS 11 or later" in (ROOT / "docs/building.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["numpy", "pygame-ce", "pyinstaller"])
def test_a_wheel_for_a_newer_macos_is_refused_in_a_release_and_stated_otherwise(mac, name, capsys):
    install(mac.site, name, "macosx_13_3_arm64")
    with pytest.raises(SystemExit, match=f"{name}==2.9 needs macOS 13.3"):
        mac.plist("--strict")
    assert mac.plist()["LSMinimumSystemVersion"] == "13.3.0"
    assert f"WARNING: {name}==2.9 needs macOS 13.3" in capsys.readouterr().err


@pytest.mark.parametrize("target", ["15.0", "15", 15])
def test_a_python_for_a_newer_macos_is_refused(mac, monkeypatch, target):
    monkeypatch.setitem(sysconfig.get_config_vars(), "MACOSX_DEPLOYMENT_TARGET", target)
    with pytest.raises(SystemExit, match=r"Python needs macOS 15\.0"):
        mac.plist("--strict")


def test_a_release_is_built_with_the_older_wheel_of_the_same_version(mac, monkeypatch):
    install(mac.site, "numpy", "macosx_14_0_arm64")
    asked, built = [], []

    def run(command, env=None, **_):
        if "pip" in command:
            options = dict(word.split("=", 1) for word in command if "=" in word)
            install(Path(options["--target"]), "numpy", options["--platform"])
            asked.append((options["--platform"], [word for word in command if "==" in word]))
        else:
            monkeypatch.syspath_prepend(env["PYTHONPATH"].split(os.pathsep)[0])
            built.append(mac.plist(*command)["LSMinimumSystemVersion"])
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(subprocess, "run", run)
    assert bundle.build() == 0
    assert (asked, built) == ([("macosx_11_0_arm64", ["numpy==2.9"])], ["11.0.0"])


def test_a_release_stops_if_there_is_no_older_wheel(mac, monkeypatch):
    install(mac.site, "numpy", "macosx_14_0_arm64")
    monkeypatch.setattr(subprocess, "run", lambda _: SimpleNamespace(returncode=1))
    with pytest.raises(SystemExit, match=r"numpy==2\.9 for macosx_11_0_arm64"):
        bundle.build()


def test_the_app_owns_its_replays_and_can_view_those_of_tetrio(mac):
    plist = mac.plist()
    declared = {
        each["UTTypeIdentifier"]: (way, each["UTTypeTagSpecification"]["public.filename-extension"])
        for way in ("Exported", "Imported")
        for each in plist[f"UT{way}TypeDeclarations"]
    }
    assert [
        (each["LSHandlerRank"], each["CFBundleTypeRole"], *declared[identifier])
        for each in plist["CFBundleDocumentTypes"]
        for identifier in each["LSItemContentTypes"]
    ] == [
        ("Owner", "Viewer", "Exported", ["blocks"]),
        ("Alternate", "Viewer", "Imported", ["ttr", "ttrm"]),
    ]
