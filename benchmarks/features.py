"""Each feature through each interface, keyless, on real input, small and at ten times the size.

`python -m benchmarks.features DATA [FEATURE...]` prints a Markdown table of seconds. A feature is a
function that yields three: those of the command line, of HTTP and of Python.
"""

import json
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common import seconds, service
from benchmarks.material import Material, table
from tests.counterfactual import endpoint
from tests.verify.provider import KEY, serving_in_thread
from tests.verify.scenarios import GPT


def command(live, *arguments):
    done = live.cli(*arguments)
    assert done.returncode == 0, done.stderr


def post(live, route, **request):
    return live.http.post(route, **request).raise_for_status().json()


def result_of(live, run_id):
    live.http.get(f"/v1/runs/{run_id}/events", params={"results": False}).raise_for_status()
    run = live.http.get(f"/v1/runs/{run_id}").json()
    assert run["status"] == "completed", run
    return run


@contextmanager
def folder_of(files):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data if isinstance(data, bytes) else data.encode())
        yield Path(folder)


def by_command(live, paths, kind="bias_text"):
    named = paths[0].parent if paths[1:] else paths[0]
    command(live, "risk" if kind == "risk" else "analyze", named)


def by_http(live, paths, kind="bias_text"):
    request = {"params": {"input_type": kind}}
    request["files"] = [("file", (path.name, path.read_bytes())) for path in paths]
    if not _is_batch(paths):
        post(live, "/v1/analyze/upload", **request)
        return
    batch = post(live, "/v1/batch/upload", **request)
    result_of(live, batch["job_id"])
    for offset in range(0, batch["total"], 1000):
        live.http.get(f"/v1/batch/{batch['job_id']}", params={"offset": offset}).json()


def by_python(live, paths, kind="bias_text"):
    if _is_batch(paths):
        list(live.client.start_files(paths, kind).rows())
    else:
        live.client.start_file(paths[0], kind).result()


def _is_batch(paths):
    return len(paths) > 1 or paths[0].suffix == ".csv"


def timed(way, live, files, kind="bias_text"):
    with folder_of(files) as folder:
        return seconds(lambda: way(live, sorted(folder.iterdir()), kind))


def analysis(make, kind="bias_text"):
    """`make` gives fresh files by name, for each interface, before the clock starts."""

    def measure(live, real, size):
        for way in (by_command, by_http, by_python):
            yield timed(way, live, make(real, size), kind)

    return measure


def decisions(live, real, rows):
    options = {"groups": "race", "outcome": "passed"}
    with folder_of({"ricci.csv": real.decisions(rows)}) as folder:
        path = folder / "ricci.csv"
        yield seconds(lambda: command(live, "decisions", path, *_flags(options)))
        form = {"kind": "decisions", "options": json.dumps(options)}
        files = {"file": (path.name, path.read_bytes())}
        yield seconds(
            lambda: result_of(live, post(live, "/v1/runs", data=form, files=files)["run_id"])
        )
        yield seconds(lambda: live.client.audit_decisions(path, **options))


def _flags(values):
    return [f"--{name.replace('_', '-')}={value}" for name, value in values.items()]


def verify(live, _real, depth):
    with serving_in_thread(GPT.respond) as url:
        target = {"base_url": url, "model": GPT.name, "api_key": KEY}
        yield from _of_endpoint(live, "verify", target, {"depth": depth})


def counterfactual(live, _real, budget):
    with endpoint.Endpoint(lambda _: "Yes") as model:
        target = {"base_url": model.url, "model": "m", "api_key": endpoint.KEY, "suite": "hiring"}
        yield from _of_endpoint(live, "counterfactual", target, {"budget": budget})


def _of_endpoint(live, kind, target, options):
    yield seconds(lambda: command(live, kind, *_flags(target | options)))
    body = {"kind": kind, "input": target, "options": options}
    yield seconds(lambda: result_of(live, post(live, "/v1/runs", json=body)["run_id"]))
    yield seconds(lambda: getattr(live.client, kind)(**target, **options))


def refine(live, real, length):
    """Another sensitivity each time, so that the text is audited again."""
    runs = [live.client.start(real.prose(length)) for _ in range(3)]
    first, second, third = (run.wait().run_id for run in runs)
    yield seconds(lambda: command(live, "runs", "refine", first, "--sensitivity=high"))
    body = {"options": {"sensitivity": "high"}}
    yield seconds(
        lambda: (post(live, f"/v1/runs/{second}/refine", json=body), result_of(live, second))
    )
    yield seconds(lambda: (runs[2].refine(sensitivity="high"), live.client.run(third).result()))


def dismiss(live, real, length):
    run = live.client.start(f"We need a salesman, a foreman and a chairman. {real.prose(length)}")
    first, second, third = (it.id for it in run.result().bias_result.bias_instances[:3])
    yield seconds(lambda: command(live, "runs", "refine", run.run_id, "--dismiss", first))
    route, body = f"/v1/runs/{run.run_id}/refine", {"dismiss": [second]}
    yield seconds(lambda: (post(live, route, json=body), result_of(live, run.run_id)))
    yield seconds(lambda: (run.refine(dismiss=[third]), run.result()))


def report(format, name, make):
    def measure(live, real, size):
        file = name, make(real, size)
        is_table = name.endswith(".csv")
        run = live.client.start_files([file]) if is_table else live.client.start_file(file)
        run.wait()
        run.report(format)
        flags = "--format", format, "-o", live.home.with_name(f"{format}-{name}.out")
        yield seconds(lambda: command(live, "runs", "report", run.run_id, *flags))
        route = f"/v1/runs/{run.run_id}/report?format={format}"
        yield seconds(lambda: live.http.get(route).raise_for_status())
        yield seconds(lambda: run.report(format))

    return measure


def _adverts(real, count):
    return table(real.adverts(count))


# By name: the unit of size, the smaller size, and the feature.
FEATURES = {
    "text": ("characters", 2500, analysis(lambda real, n: {"a.txt": real.prose(n)})),
    "pdf": ("pages", 10, analysis(lambda real, n: {"a.pdf": real.pdf(n)})),
    "illustrated": (
        "pages, a fifth with a picture",
        5,
        analysis(lambda real, n: {"a.pdf": real.pdf(n, n // 5)}),
    ),
    "word": ("pages", 10, analysis(lambda real, n: {"a.docx": real.word(n)})),
    "tracked": ("pages", 10, report("marked", "a.docx", Material.word)),
    "picture": ("x 0.8 megapixels", 1, analysis(lambda real, n: {"a.png": real.picture(n)})),
    "folder": ("files", 10, analysis(Material.handbook)),
    "table": ("adverts", 50, analysis(lambda real, n: {"a.csv": _adverts(real, n)})),
    "risk": (
        "descriptions as one text",
        1,
        analysis(lambda real, n: {"a.txt": "\n\n".join(real.systems(n))}, "risk"),
    ),
    "inventory": (
        "systems",
        20,
        analysis(lambda real, n: {"a.csv": table(real.systems(n))}, "risk"),
    ),
    "decisions": ("rows", 10_000, decisions),
    "verify": ("depth", None, verify),
    "counterfactual": ("calls at most", 32, counterfactual),
    "refine": ("characters", 2500, refine),
    "dismiss": ("characters", 2500, dismiss),
    "html": ("adverts", 50, report("html", "a.csv", _adverts)),
    "xlsx": ("adverts", 50, report("xlsx", "a.csv", _adverts)),
}


def main(folder, *names):
    real = Material(folder)
    print("| Feature | Size | Command line | HTTP | Python |\n|---|---|---|---|---|")
    with service() as live:
        for name in names or FEATURES:
            unit, small, measure = FEATURES[name]
            sizes = (small, 10 * small) if small else ("balanced", "forensic")
            next(measure(live, real, sizes[0]))  # loads the models
            for size in sizes:
                cells = " | ".join(f"{taken:.2f}" for taken in measure(live, real, size))
                print(f"| {name} | {f'{size:,}' if small else size} {unit} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
