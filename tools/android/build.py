"""The steps from android_demo/ and a trained folder to soda.aar and soda-demo.apk."""

from dataclasses import dataclass
from pathlib import Path

import click

import soda
from tools.android import java, native, packages
from tools.android.maven import fetch
from tools.android.programs import ROOT, BuildError

SENTENCES = ROOT / "soda" / "sample" / "data" / "test.jsonl"


@dataclass(frozen=True)
class Library:
    aar: Path
    classes: Path
    libraries: dict[str, Path]  # libsoda_jni.so for each ABI
    litert: list[Path]  # its jars


@dataclass(frozen=True)
class App:
    apk: Path
    resources: Path  # the APK without its code
    code: Path  # a jar of exactly the classes in the APK's dex


def build_library(folder: Path) -> Library:
    fetch("android", "annotations", "litert")
    libraries = {}
    for abi in native.TARGETS:
        click.echo(f"Compiling the core for {abi}", err=True)
        libraries[abi] = native.build_library(abi, folder / abi)
    click.echo("Compiling the library", err=True)
    litert = java.unpack_litert(folder / "litert")
    classes = java.compile_library(litert, folder / "library")
    return Library(packages.write_aar(classes, libraries, folder / "soda.aar"), classes, libraries, litert)


def checked_models(trained: Path) -> list[Path]:
    models = [trained / "model.soda", trained / "model.tflite"]
    try:
        for model in models:
            soda.load(model)
    except soda.SodaError as error:
        raise BuildError(f"{error}\nThe app needs both files of 'soda export --native --tflite'.") from error
    return models


def build_app(library: Library, models: list[Path], folder: Path) -> App:
    fetch("proguard", "gson", "dx")
    click.echo("Compiling the app", err=True)
    resources = packages.link_resources([*models, SENTENCES], folder / "resources")
    classes = packages.compile_app(resources, library.classes, folder / "app")
    click.echo("Converting to dex", err=True)
    whole = ["-dontshrink", "-dontobfuscate", "-dontwarn org.checkerframework.**"]
    code = java.proguard([classes, library.classes, *library.litert], folder / "code.jar", whole)
    runtime = library.litert[0].parent / "jni"
    libraries = [*library.libraries.items(), *((abi, runtime / abi / java.LITERT_LIBRARY) for abi in native.TARGETS)]
    return App(packages.write_apk(resources, java.dex(code), libraries, folder / "soda-demo.apk"), resources, code)
