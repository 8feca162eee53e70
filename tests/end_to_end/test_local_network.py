import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ISOLATED = ["unshare", "--net"]


def run_isolated(module, *arguments):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "ip", "link"], capture_output=True).returncode:
        pytest.skip("It needs root and iproute2, for a network namespace.")
    command = [*ISOLATED, sys.executable, "-m", f"tests.support.{module}", *arguments]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], timeout=200).returncode == 0


@pytest.mark.parametrize("scene", ["discovery", "router"])
def test_on_a_network_of_its_own(tmp_path, scene):
    run_isolated("local_network", scene, tmp_path)


def test_p8_a_faulting_service_and_a_refused_lease_do_not_end_the_search():
    run_isolated("faulty_devices", "faulting_services")


def test_p16_a_service_whose_description_cannot_be_read_is_skipped():
    run_isolated("faulty_devices", "bad_descriptions")


def test_p16_a_search_that_is_lost_is_sent_again():
    run_isolated("faulty_devices", "lost_searches")


def test_p17_a_neighbour_with_a_bad_name_is_skipped():
    run_isolated("faulty_devices", "bad_names")
