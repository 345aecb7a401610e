import json
import subprocess
import sys

import pytest

from app.cli import COMMANDS, main
from backend.service import conversations, robots, runs
from tests.cottage import FILE

FORETHOUGHT = [sys.executable, "-P", "-m", "app.cli"]
FETCH = "Put the white mug on the table"
HEAVY = {"torch", "scipy", "skimage", "shapely", "pybullet", "streamlit", "fastapi", "openai", "pandas", "plotly"}


def chat(lines, *options):
    result = subprocess.run([*FORETHOUGHT, "chat", "--scene", FILE, *options], input=lines, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode()


def test_each_json_line_is_answered_before_the_next_is_sent_and_sessions_are_apart():
    command = [*FORETHOUGHT, "chat", "--json", "--scene", FILE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def say(session, text):
            print(json.dumps({"session": session, "say": text}), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert say("a", "put the mug on the table")["kind"] == "question"
        assert say("b", "the white one")["kind"] != "plan"
        reply = say("a", "the white one")
        assert (reply["kind"], reply["tokens"], reply["plan"][0]) == ("plan", 0, "(move robot hall kitchen_door)")
        assert say("c", "put the white mug on the counter")["plan"] == []
    assert process.returncode == 0


def test_bad_lines_get_one_error_each_and_the_process_carries_on():
    bad = [b"{", b"", b"[1]", b'{"say": 3}', b'{"say": ""}', b"\xff\xfe", b'{"say": "%b"}' % (b"a" * 300_000)]
    lines = b"\n".join([*bad, json.dumps({"say": FETCH}).encode()])
    *errors, good = map(json.loads, chat(lines, "--json").splitlines())
    assert [(e["kind"], e["tokens"], e["text"].split(":")[0]) for e in errors] == [
        ("error", 0, f"Line {number}") for number in range(1, len(bad) + 1)
    ]
    assert good["kind"] == "plan"


def test_a_person_picks_by_number_and_a_named_session_outlives_the_command():
    assert "[2]" in chat(b"put the mug on the table\nquit\n", "--session", "mine")
    assert "Put the red mug on the table" in chat(b"the red one\n", "--session", "mine")
    assert "Pick up the" in chat(b"put the mug on the table\n2\n")


def test_a_person_has_an_answer_remembered():
    assert "[1] Remember: “the mug” means the red mug" in chat(b"put the mug on the table\nthe red one\n1\n")
    assert "From memory 1" in chat(b"put the mug on the sofa\n")


def test_a_person_has_a_missing_thing_searched_for_and_then_gets_the_plan(service, cottage):
    command = [*FORETHOUGHT, "chat", "--scene", cottage.name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("put the wallet on the sofa\n1", file=process.stdin, flush=True)
        for line in process.stdout:
            assert "did not find" not in line
            if "Is this it?" in line:
                print("yes\nquit" if ": wallet." in line else "no", file=process.stdin, flush=True)
    (talk,) = conversations.recent(service, cottage.name)
    assert conversations.latest_plan(service, talk.id).plan.steps[-1].args[-2:] == ("wallet_1", "sofa")


def test_leaving_stops_a_search_and_a_real_robot_is_never_sent_on_one(service, cottage):
    assert "search was stopped" in chat(b"put the wallet on the sofa\n1\n", "--scene", cottage.name)
    assert runs.unsettled(service) == []
    robots.add(service, cottage.name, "Tiago")
    assert "approve the search there" in chat(b"put the wallet on the sofa\n1\n", "--scene", cottage.name)
    assert len(runs.recent(service, cottage.name)) == 1


@pytest.mark.parametrize(("words", "shown"), [([], "plan one instruction"), (["--version"], "forethought 0.")])
def test_without_a_command_it_says_what_it_is(words, shown, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words)
    assert shown in capsys.readouterr().out


def test_plan_writes_pddl_and_stays_light(tmp_path):
    command = [sys.executable, "-X", "importtime", *FORETHOUGHT[1:], "plan", FETCH, "--json", "--scene", FILE]
    result = subprocess.run([*command, "--pddl", tmp_path / "out"], capture_output=True, text=True, check=True)
    assert not HEAVY & {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert (tmp_path / "out" / "plan.pddl").read_text().splitlines()[:-1] == json.loads(result.stdout)["plan"]
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"domain.pddl", "problem.pddl", "plan.pddl"}


def test_a_question_or_a_refusal_is_not_success():
    assert [main(["plan", text, "--scene", str(FILE)]) for text in ("Put the mug on the table", "Fetch the oven")] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["plan", FETCH, "--scene", "castle"], "“castle” is no scene"),
        (["plan", " "], "empty"),
        (["plan", FETCH, "--scene", str(FILE), "--pddl", str(FILE)], "cottage.yaml: File exists"),
        (["robot", "add", "Tiago", "--scene", "flat", "--payload", "-1"], "--payload"),
        (["token", "revoke", "nothing"], "No token"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(words, cause, capsys):
    assert main(words) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_a_scenes_name_wins_over_a_file_and_says_so(tmp_path, monkeypatch, capsys):
    (tmp_path / "flat").mkdir()
    monkeypatch.chdir(tmp_path)
    assert main(["plan", "Where is the robot?", "--scene", "flat"]) == 0
    assert "write ./flat" in capsys.readouterr().err


def test_a_robot_is_added_with_a_token_that_can_be_revoked(capsys):
    def printed(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    added = printed("robot", "add", "Tiago", "--scene", "flat", "--hands", "1")
    assert printed("robot", "list", "--scene", "flat")[0]["profile"]["hands"] == 1
    assert sorted(added["robot"]["profile"]["skills"]) == ["containers", "switches"]
    main(["token", "revoke", printed("token", "list")[0]["id"]])
    assert printed("token", "list")[0]["revoked_at"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: forethought {command}" in capsys.readouterr().out
