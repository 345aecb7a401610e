from backend.messages.reply import Kind
from backend.planning.replay import check
from backend.service import chat, conversations, scenes


def test_a_turn_plans_in_one_revision_while_the_robot_moves_on(service, cottage):
    cottage.approve()
    worked = []

    def work_once(_event):
        if not worked:
            worked.append(cottage.work(until="place"))

    conversation = conversations.start(service, cottage.name)
    turn = chat.say(service, conversation.id, "Put the white mug on the table", work_once)
    assert (turn.reply.kind, turn.revision) == (Kind.PLAN, 0)
    assert cottage.opened.revision > 0
    check(scenes.scene_at(service, cottage.name, 0), turn.reply.plan)
