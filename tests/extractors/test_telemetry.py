import subprocess
import sys


def test_extraction_leaves_no_device_id_or_queue_of_reports(tmp_path):
    """With its telemetry on, ONNX Runtime keeps both under the user's home."""
    home, report = tmp_path / "home", tmp_path / "report.txt"
    home.mkdir()
    report.write_text("某县发生地震。", "utf-8")
    done = subprocess.run([sys.executable, "-m", "kg", "extract", report], env={"HOME": str(home)}, capture_output=True)
    assert (done.returncode, done.stderr, list(home.iterdir())) == (0, b"", [])
