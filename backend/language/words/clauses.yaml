# Words that shape a clause, or join clauses.
PLEASE:
  "": >-
    please, pls, plz, pleas, kindly, can you, could you, would you, will you, can u, could u, would u, wo not you,
    would you mind, do you mind, mind, could you possibly, can you possibly, do you think you could,
    do you think you can, i wonder if you could, i was wondering if you could, i wonder whether you could,
    i was wondering whether you could, i wondered if you could, i was wondering if you might,
    i wonder if you would mind, i wonder if you might, i was hoping you could, i hope you can, if you could,
    if you would, if you can, would you be able to, are you able to, would you be so kind as to,
    would you be kind enough to, be so kind as to, would you be so good as to, be a dear and, be a love and,
    be a pal and, be an angel and, be a star and, do me a favour and, do me a favor and, i want you to, i need you to,
    i would like you to, we need you to, we would like you to, i would love you to, i am asking you to,
    i would like for you to, i would appreciate it if you could, i would appreciate it if you would,
    i would appreciate it if you, i would appreciate if you could, i would be grateful if you could,
    i would be grateful if you would, it would be great if you could, it would help if you could,
    it would be nice if you could, it would be lovely if you could, it would be helpful if you could,
    i would love it if you could, i would love it if you, any chance you could, any chance you can,
    is there any chance you could, any chance of, is it possible to, would it be possible to, how about, why do not you,
    why not, you should, you must, you need to, you have to, you will need to, you will have to, you can, you could,
    you may, you are to, you will, you had better, you would better, you better, robot should, the robot should,
    robot must, the robot must, your job is to, your task is to, the task is to, let us, help me, help me to, help us,
    go ahead and, feel free to, try to, try and, remember to, do not forget to, be sure to, be sure and, make sure to,
    make sure you, make sure that you, ensure you, ensure that you, take care to, be careful to, time to, it is time to,
    we need to, we should, we have to, we must, can we, could we, shall we, go and, go, come and, might you,
    may i ask you to, could i ask you to, can i ask you to, can i get you to, could i get you to,
    could i trouble you to, might i trouble you to, can someone, could someone, someone needs to, i would rather you,
    i would prefer you, i would prefer it if you, you are going to, you have got to, you gotta, best, better, mind you,
    see that you, you are allowed to, you are permitted to, need you to, want you to, do, pray, kindly do, do please,
    might you be able to, would you be good enough to, would you care to, perhaps you could, perhaps you would,
    maybe you could, maybe you can, reckon you could, think you could, i need for you to,
    i would be obliged if you would, i should be grateful if you would, be good enough to, is there any way you could,
    any way you can, you are free to, you might want to, you will want to, you ought to, be sure you,
    remember that you must, i would ask you to, i ask you to, please be sure to, i was thinking you could,
    all you need to do is, what i want you to do is, what i need you to do is, your next task is to, the job is to,
    i am going to need you to, you are only allowed to, take a moment to, go round and, go around and, should you,
    may you, must you, run and, nip and, pop and, treat, regard, consider, go the long way round and, it is required to,
    it is necessary to, it is important to, it is essential to, you are required to, you are requested to,
    you are asked to, you are expected to, you shall, the robot shall, the robot has to, the robot is to,
    the robot needs to, the goal is to, your goal is to, i do not suppose you could, i do not suppose you would,
    i do not suppose you can, what about, i was wondering whether you might be able to,
    i was wondering if you might be able to, i wonder whether you might
# A wish for a thing or a state.
WANT:
  firm: >-
    can i have, could i have, may i have, might i have, can i get, could i get, can we have, could we have, can we get,
    could we get, let me have, let us have, i will have, i will take, gimme, make sure, make sure that, ensure,
    ensure that, see that, see to it that, make certain, be sure, have, it will be, want, need, needed, wanted,
    required, i require, get, check that, verify that, confirm that, double check that, make certain that, be sure that,
    make sure to have, guarantee that, it is required that, it is necessary that, it is important that,
    it is essential that, making sure, making sure that, ensuring, ensuring that, and that, can, could, might,
    it would be nice if, it would be great if, it would be good if, it would help if, it would be lovely if, let
  soft: >-
    i want, i need, i would like, i would love, i fancy, we want, we need, we would like, i could use, i could do with,
    we could use, we could do with, i will need, we will need, i am going to need, i am after, i would prefer, i prefer,
    i would rather have, would like, would love, i will want, i wanna, i am craving, i feel like, wants, needs,
    has asked for, asked for, is asking for, has requested, would prefer, could use, could do with, fancies, is after,
    is waiting for, i am needing, we are needing, i am wanting, i would be wanting, i will be needing, i require,
    we require, i should like, i should love, i would quite like, i would really like, i really need, i just need,
    i just want, i would also like, i also need, i also want, we also need, i could really use, i could really do with,
    i am dying for, i would appreciate, 's asking for,
    we will want, we will be needing, we would love, i will also need, we will also need,
    i wish
# The speaker's own plan, which may or may not be meant for the robot.
INTEND:
  "": >-
    i want to, i need to, i would like to, i have to, i must, i should, i would love to, i wanna, we want to,
    we would like to, i am trying to, i have got to, need to, want to, gotta, i gotta, gonna, i am gonna, i am going to,
    got to
# After a subject, these make it a thing to be done: "the mug goes on the desk".
MUST:
  firm: >-
    needs to, need to, needs, need, wants, want, wants to, has to, have to, has got to, must, is to, are to, shall,
    needs to be, need to be, has to be, have to be, must be, is to be, are to be, to be, can be, could be, can, could,
    goes, go, belongs, belong, can go, can live, should go, should come, should end up, ends up, end up, could do with,
    gets, will go, will need, is needed, are needed, is wanted, are wanted, is going, are going, had better, comes, may,
    should live, must go, needs to go, need to go, has to go, have to go, to go, needs to come, can come,
    needs to end up, must end up, has to end up, ought to go, is required, is to go, are to go, is meant to go,
    is supposed to go, is due, has got to go, gotta go, will have to go, would look better, would look nice,
    would be better, would look nicer, can all go, all go, can both go, both go, should all go, should both go,
    need to all go, is to be left, can go back, goes back, go back, needs to go back, should go back, belongs back,
    would be best, would be better off, had better go, could go, might go, may go, has got to be, have got to be,
    have got to go, must all go, needs to live, is staying, are required, is to be kept, are due, will be needed,
    is expected, are expected, is requested, are requested, is better off, are better off, would be happier,
    has no business being anywhere but, wanted, needed, required, requested, could do with going, wants to go,
    wants putting, must come, has to come, shall come, is to come, are to come, need to come, should be brought,
    could use
  soft: should, should be, ought to, ought to be, is supposed to be, are supposed to be, is meant to be, are meant to be
NEVER:
  never: >-
    never, never ever, at no point, at no time, under no circumstances, on no account, not ever, do not ever, not once
  not: >-
    do not, not, no, without, must not, may not, can not, should not, not to, shall not, refrain from, no need to,
    you are not allowed to, you are not to, you are not permitted to, not allowed to, avoid, avoiding, none of, nor,
    neither, no more, you are forbidden to, rather than, instead of, is not to, are not to, i do not want you,
    i do not want you to, i do not want, we do not want, without ever, by not, nothing, it is forbidden to,
    it is not allowed to, it is not permitted to, it is prohibited to
AVOID:
  "": >-
    steer clear of, stay clear of, keep clear of, stay out of, keep out of, stay away from, keep away from, stay off,
    keep off, steering clear of, staying clear of, keeping clear of, staying out of, keeping out of, staying away from,
    keeping away from, staying off, keeping off, go around, go round, going around, going round, route around,
    detour around, work around, find a way around, stay well clear of, steer well clear of, keep well away from,
    stay well away from, keep well clear of, nowhere near, no entry to, no access to, no entry, stay outta,
    stay outside, give a wide berth to, keep well out of, a route that avoids, a route avoiding, a route around,
    a way that avoids
SET_FOOT:
  "": set foot, setting foot, step foot, stepping foot, a foot
# Said of a place, these put it out of bounds.
BARRED:
  firm: >-
    off limits, out of bounds, a no go, no go, a no go zone, no go zone, a no go area, no go area, forbidden,
    prohibited, banned, barred, restricted, not allowed, not permitted, not to be used, not to be entered,
    to be avoided, closed off, cordoned off, roped off, taped off, sealed off, blocked off, blocked, inaccessible,
    impassable, unusable, out of use, not usable, not accessible, not an option, out of the question, must be avoided,
    a wide berth, a miss, can not be used, must not be used, should not be used, must not be entered, not available,
    unavailable, out of action, off the table, not required, not needed, not wanted, as blocked, as off limits,
    as out of bounds, as closed off, as a no go, as forbidden, as unusable, as impassable, and must not be used,
    and should not be used, and can not be used, and must not be entered, and is off limits, spoken for
  implied: >-
    under repair, being repaired, being fixed, being cleaned, being mopped, being painted, being renovated, being waxed,
    being polished, being varnished, being decorated, being redecorated, being worked on, being vacuumed, being washed,
    being tiled, being carpeted, being fumigated, being replaced, being serviced, being used, under construction,
    under renovation, under maintenance, out of order, out of service, broken, jammed, stuck, flooded, wet, slippery,
    unsafe, dangerous, damaged, freshly painted, freshly mopped, just been mopped, just been painted, just been cleaned,
    just mopped, just painted, just cleaned, just waxed, occupied, obstructed, not safe, closed for repairs,
    closed for cleaning, closed for maintenance, painted, mopped, waxed, varnished, polished, repaired, renovated,
    redecorated, decorated, fumigated, cleaned, washed, tiled, carpeted, oiled, sanded, repainted, rebuilt, fixed,
    serviced, hoovered, vacuumed, steam cleaned, shampooed, drying, still drying, full of smoke, full of boxes,
    sticking, sticks, creaky, too narrow, in use
ALONE:
  "": >-
    alone, be, untouched, as it is, as they are, as is, where it is, where they are, in place, put, undisturbed,
    exactly where it is, right where it is, behind, well alone, where it stands, where it lives, where they live,
    where it sits, where it lies, where they stand, where you find it,
    as you found them, the way you found them, how you found them
HANDS_OFF:
  "": hands off, keep your hands off
HAND:
  left: >-
    left hand, left arm, left gripper, left handed, left claw, left one, lefty, left wrist, left elbow, left fingers, left mitt, left paw, left manipulator
  right: >-
    right hand, right arm, right gripper, right handed, right claw, right one, righty, right wrist, right elbow, right fingers, right mitt, right paw,
    right manipulator
  one: >-
    one hand, one arm, a hand, an arm, a single hand, single hand, a single arm, one gripper, a gripper, one handed,
    single handed, single handedly, one of your hands, one of your arms, at least one hand, a free hand, one free hand,
    at least one free hand
  that: that hand, that arm, that gripper, the other hand, the other arm, the other gripper, your other hand, your other arm
  both: both hands, two hands, both arms, two arms, two handed, both grippers, both your hands, both of your hands
SIDE:
  left: your left, the left
  right: your right, the right
  that: the other, the other one
FREE:
  "": >-
    free, empty, unused, idle, clear, spare, available, out of it, out of this, behind your back, by your side,
    at your side, broken, damaged, faulty, injured, hurt, dirty, busted, malfunctioning, not working, out of order,
    out of action, sticky, under repair, being repaired, playing up, acting up, off limits, out of service,
    out of commission, unavailable, disabled, does not work, weak, greasy, jammed, rest, resting, unoccupied,
    on the blink, dodgy, unreliable, kaput, knackered,
    problem, fault, issue, trouble
# The other words of a clause about hands.
HANDLING:
  "": >-
    use, using, uses, used, keep, keeping, kept, have, having, has, leave, leaving, carry, carrying, hold, holding, do,
    doing, done, work, working, stay, stays, remain, remains, be, is, are, 's, been, with, in, by, on, your, the, its,
    you, it, them, everything, anything, things, all, this, that, of, to, must, should, can, may, needs, need, make,
    sure, please, and do it, stick, rely, got, get, put, goes, go, allowed, permitted, i, want, would, like, robot,
    robot's, at least, job, manage, handle, handling, lifting, for, any, objects, items, something, more than, will,
    going, let, pick, up, picking, occupy, try, ensure, but, other than, except
SINGLY:
  "": >-
    one at a time, one by one, one thing at a time, one item at a time, one object at a time, one after the other,
    one after another, separately, individually, one per trip, in separate trips, one item per trip, at a time,
    one at once
# Leaving the room, wherever to.
EXIT:
  "": >-
    come back out, come out, go out, go back out, step out, step outside, step back out, leave the room, exit the room,
    exit, get out, head out, head back out, walk out, back out, come out again, leave, come out of the room,
    go out of the room, step out of the room, get out of there, come back outside, leave that room, leave again
DOUBLY:
  "": >-
    more than one thing at a time, more than one item at a time, more than one at a time,
    more than one object at a time, two things at once, two at once, two things at a time, two items at once,
    both at once, more than one thing at once, both at the same time, two things at the same time, two objects at once,
    two items at the same time, anything else at the same time, hold anything else, carry anything else,
    holding anything else, carrying anything else,
    them at the same time, them together, them both at once, them both together, them at once, together,
    more than one at once,
    at the same time
BEHIND:
  "": >-
    behind you, after you, as you go, as you leave, when you leave, on your way out, on the way out, after you leave,
    when you leave the room, after leaving, after you pass through, after passing through, when leaving, after yourself,
    after you go through, once you are through, that you open, you open, you opened, that you opened, you go through,
    you pass through, that you pass through, that you go through, you use, when you exit, after you exit, as you exit,
    after you leave the room, after leaving the room, when you go, when you come out, when you leave it,
    when you exit the room, after you have passed through, after going through, once you have left, once you leave,
    upon leaving, on leaving, on your way back out, as you come out, once you are out, when you are out,
    after you are out, after you come out, when you walk out, as you head out, when you head out, after you have left,
    after you step out, as you step out, when you have left, you pass, you have opened, you had to open,
    you have to open, that you had to open, that you have to open, you need to open, that you need to open,
    that you use, that you pass, you come through, you walk through, after you have gone through, as you go out,
    when you go out, before you leave, as you leave the room, as you leave it, when you leave there,
    once you are out of it, once you have left it, when you are out of it, once you are out of there,
    after you leave it, after leaving it, when you have come out, once you have come out, after you have come out,
    when you are back out, when you come back in, once you have come back in, as you come back in,
    once you are out of the room, when you are out of the room, once you have left the room,
    as you leave that room, when you leave that room, after you leave that room
# Before a room: "close the door when you leave the study".
LEAVING:
  "": >-
    when you leave, after you leave, as you leave, once you leave, after leaving, when leaving, on leaving,
    upon leaving, once you have left, after you have left, when you have left, when you exit, after you exit,
    after exiting, on your way out of, on the way out of, once you are out of, when you come out of, as you come out of
STANDING:
  "": >-
    from now on, in future, in the future, going forward, from today, as a rule, standing rule, new rule, house rule,
    henceforth, from here on, permanently, until further notice, ever again
# How a clause joins the others.
LINK:
  and: >-
    and, also, plus, as well, too, additionally, in addition, and also, besides that, meanwhile, while you are at it,
    while you are there, at the same time, on top of that, likewise, moreover, furthermore, one more thing,
    another thing, while you, whilst you, while you are there, while there,
    while it is cooking, while it is washing, while it is heating, while it is baking, while it is drying, while it is going, while it's cooking, while it's washing, while it's heating, while it's baking, while it's drying, while it's going, while they are cooking, while they are washing, while they are heating, while they are baking, while they are drying, while they are going, while that is cooking, while that is washing, while that is heating, while that is baking, while that is drying, while that is going, while it cooks, while it washes, while it heats, while it bakes, while they wash, while they cook, while that cooks, while that runs
  adding: >-
    also, and also, plus, same for, same with, the same for, do the same for, do the same with, same goes for,
    the same goes for, ditto, do not forget, along with, together with, as well as, not forgetting, and do not forget,
    oh and, and then there is, and so does, so does, and so do, as does, as do,
    do the same, same in, the same in, do likewise with, do likewise for, repeat for, repeat that for, repeat that with
  but: but, however, though, although, yet, only, except that, just, whereas
  so: so, therefore, thus, hence, for that reason
  restating: ie, i e, that is, in other words, meaning, that is to say, by which i mean, namely, which means, as in, by
  then: >-
    then, next, after that, afterwards, afterward, after which, after this, subsequently, following that, followed by,
    only then, once done, when done, once that is done, when that is done, once that is finished, once it is done,
    when it is done, once you are done, when you are done, after you are done, once you have done that,
    when you have done that, after you have done that, after doing that, after doing so, having done that, that done,
    with that done, once finished, when finished, when you are finished, once you are finished, when you have finished,
    once you have finished, when you finish, once it is finished, when it is finished, when it finishes,
    once it finishes, after it finishes, when it has finished, once it has finished, when it is ready, once it is ready,
    when ready, once ready, after it is done, after that is done, once they are done, when they are done, second,
    secondly, third, thirdly, later, thereafter, straight after, right after, once there, when you get there,
    once you are there, on the way back, on your way back, on your return, upon your return, when you return,
    after you finish, only after that, once this is done,
    when this is done, when the cycle ends, when the cycle is done, once the cycle is done, only afterwards,
    only after that, only after this, only after that is done, once this has been done, once that has been done,
    when that has been done, after this is done, as a second step, as the next step, in a second step,
    only when that is done, only once that is done, after cooking, after washing, after heating, after cooling,
    after drying, after baking, after chilling, after the wash, after the cycle, when you have done so,
    once you have done so, having done so, after you have done so, when you have done this, once you have done this
  first: >-
    first, firstly, first of all, first off, to start, to begin, to start with, to begin with, start by, begin by,
    before anything else, before that, before you do that, before doing that, beforehand, first thing, before this,
    before you do anything else, before doing anything else, prior to that, before you do, before all that,
    before you start, start with, begin with, starting with, on the way, on your way, along the way, en route,
    on your way there, on the way there, at first, as a first step, as the first step, in a first step, to start off
  last: >-
    last, lastly, finally, last of all, at the end, in the end, to finish, finish by, end by, at the very end,
    last thing, to finish off, to finish up, finish with, once everything is done, when everything is done,
    after everything else, eventually
  before: before, before you, prior to, and only then, ahead of, by the time, by the time you
  after: >-
    after, after you, once, when, as soon as, only after, only once, once you, when you, after you have, once you have,
    when you have, having, not until, only when, only after you, only after you have, not before, following, wait until,
    wait till, the moment, the minute, the instant, but not before, but not until,
    not before you, not before you have, but not before you have, not until you have, but not until you have
  if: >-
    if, in case, provided, provided that, providing, as long as, so long as, assuming, only if, in the event that,
    should, on condition that, supposing, if by any chance, if it turns out, if you find that, if you see that,
    if you notice, if you find, if you see, if you can find, if it turns out that, in case that, in the case that,
    in the event, if and only if, if at all, in case of
  unless: unless, except if, except when, if you can not find, if you do not find, if you do not see,
    if we are out of, if we have run out of, if i am out of, if i have run out of
  if_so: >-
    if so, if it is, if they are, if yes, if there is, if there are, if there is one, if it is there,
    if that is the case, if you find one,
    if it does, if it has, if they do, if it has any, if there is any, if there are any, if you do, if it was
  otherwise: >-
    otherwise, else, or else, if not, failing that, if it is not, if they are not, if there is not, if there are not,
    if there is none, if there are none, if there is not one, if no, if none, if that is not the case, if not then,
    if none are, if there are not any, if none is, when not, if it has not, if it was not, if it does not,
    if they have not, if they do not, if it is not there, if there is none, or failing that, or if not
  correction: >-
    actually, no wait, wait no, wait, scratch that, strike that, forget that, cancel that, never mind that, sorry,
    i mean, i meant, make that, make it, rather, or rather, correction, on second thought, on second thoughts,
    change of plan, change of plans, i changed my mind, i have changed my mind, hang on, hold on, oops, whoops, no no,
    no, nope, nah, better yet, better still, change that to, change it to, belay that, ignore that, my mistake, my bad,
    second thoughts, scrap that, changed my mind, come to think of it, in fact, tell you what, no sorry, let us say,
    let us make it, forget it, i wanted to say, i meant to say, i want to say, what i meant was, make that, wait a sec,
    wait a second, wait a minute, hang on a sec, hold that, no make it, sorry no, my apologies, apologies, forgive me,
    no forgive me, oh no, ah no, wait i mean, scrub that, disregard that, no scratch that, nvm, jk, nah wait,
    let me correct that, thinking about it, let us do, let us go with, go with, what am i saying, i tell a lie,
    tell a lie, you know what, forget i said that, ignore what i said, that should have said, that should be,
    that should have been, that should read,
    no just, actually no just
  instead: instead
  detour: >-
    find another way, find another way round, find another way around, find another route, take another route,
    go another way, go round, go around, go round another way, go around another way, go the other way,
    go the long way round, take the long way, take a different route, use another route, use a different route,
    go some other way, take a detour, go round the other way, go around the other way, go the other way round,
    go the other way around,
    do not disturb him, do not disturb her, do not wake him, do not wake her, do not wake them, do not wake him up,
    do not wake her up, do not wake them up
  mutual: vice versa, the other way round, the other way around
  until: until, till, until you, till you, until you have, till you have
  between: in between
  that_case: in which case, in that case
  briefly: just long enough to, only long enough to, long enough to, just long enough for you to, only for as long as it takes to
  purpose: to, in order to
  ordered: >-
    in that order, in this order, in order, in sequence, in the following order, in that sequence, in exactly that order
# Links that may come after the verb or its object.
TRAILER:
  first: >-
    first, first of all, before anything else, beforehand, before that, to start with, to begin with, first thing,
    on the way, on your way, along the way, en route, on your way there, on the way there, before you do that,
    before you start, before you go, before you leave, before setting off, before you set off, at first,
    before you do anything else, before doing anything else, before all else, before anything, to begin, at the start,
    at the outset, before you do the rest, before the rest,
    should go first, goes first, must go first, comes first, should come first, has to go first, needs to go first
  last: >-
    last, last of all, at the end, at the very end, last thing, to finish, for last, till last, until last, to the end,
    at the end of the task, at the end of the job, at the end of the run, at the finish,
    should go last, goes last, must go last, comes last, should come last
  then: >-
    second, next, after, after that, afterwards, afterward, later, when done, when you are done, when you finish,
    when you are finished, once you are done, when finished, once done, when it is done, once it is done,
    when it is finished, when it finishes, when ready, when it is ready, on the way back, on your way back,
    on your return,
    when you have finished, after you are done, after you finish, once that is done, when that is done,
    once it has finished, once it is finished, when they are done, straight after, right after, when you get there,
    after you are finished, after you have finished, after finishing, once you finish, once you have finished,
    when you are through, after you have done so, after doing so, once it has arrived, once it is there,
    once it is in place, once they are in, when they are in, after cooking, after washing, after heating, after cooling,
    after drying, after baking, after chilling, after the wash, after the cycle
  ordered: in that order, in this order, in order
  correction: rather, actually, i mean, i meant, sorry
  instead: instead
  detour: by another route, by a different route, by some other route, by another way, another way, some other way
  adding: too, as well, also,
    along with it, along with them
  otherwise: otherwise
  if_so: if so, if it is, if they are, if it has, if it was, if they have
  mutual: and vice versa, vice versa
  so: though, then, however, while you are at it, while you are there, at the same time
SOONER:
  before: before, ahead of, earlier than, prior to
  after: after, later than, only after
# Words about the request itself. A remark that has one changes the request, so it cannot be passed over.
META:
  "": >-
    i mean, i meant, meant to say, should have said, should have been, should read, i said, my mistake, change of plan,
    ignore the, ignore that, disregard, cancel the, cancel that, scratch the, scrap the, do not bother, skip the,
    that last, the last part, the last bit, the bit about, the part about, first time, reverse order, opposite order,
    detour, the way you found, as you found, was going to ask, was about to ask
# Before a fallback for when a step fails. A plan has no branches, so the sentence is put to the operator.
CONTINGENCY:
  "": >-
    if you can not, if you are not able, if you are unable, if that is not possible, if it is not possible, if that fails,
    if that does not work, if it does not fit, if it fits, if they do not fit, if there is no room, if there is no space
# Taking back part of a request.
DROP:
  "": >-
    forget, forget about, scrap, scratch, cancel, never mind, nevermind, leave out, do not bother with, no need for,
    ignore
INSTEAD:
  "": instead of, rather than, in place of, not, and not, but not, than
# Openings of a remark that asks for nothing.
SUBJECT:
  "": >-
    i, we, he, she, they, it, there, this, that, someone, somebody, nobody, no one, everyone, everybody, people, you,
    something, nothing, everything, things, what a, such a
REASON:
  "": >-
    because, since, as, cos, coz, cause, cuz, so that, so i, so we, so he, so she, so they, so it, so nobody, so no one,
    so people, so everyone, so you, so there, in case, while, whilst, now that, seeing as, given that, due to,
    because of, in order to, so as to, so as not to, before i, before we, before he, before she, before they, before it,
    before someone, before anyone, before people, before my, before our, for when, until, till, ready for, in time for,
    or it will, or i will, or someone will, or they will, when i, when we, when he, when she, after i, after we,
    even though, even if, lest, owing to, including, especially, such as, otherwise i, or else it, in readiness for,
    for safety purpose, where nobody, where no one, before the kids, before the children, mind the, watch the,
    careful with, be careful with, careful of, be careful of, watch out for, look out for, go easy on, to check,
    to see if, to see whether, to test, just to
# Ways of saying where a thing was last seen.
RECALL:
  belief: >-
    i think, i believe, i guess, i reckon, i suspect, i am sure, i am pretty sure, i am fairly sure, i remember,
    i recall, i noticed, i know, i heard, it seems, it seems that, it looks like, looks like, seems like, it appears,
    apparently, probably, i think that, i believe that, i noticed that, i bet, i realised, i realized, i just realised,
    i just realized, for your information, update
  sight: >-
    i left, i have left, we left, i put, i have put, i placed, i saw, i last saw, i forgot, i dropped, i keep, we keep,
    i stored, i had, you will find, you can find, you should find, someone left, somebody left, someone has left,
    someone put, i must have left, i might have left, i may have left, i accidentally left, i have, i have got,
    i spotted, i found, you will see, i just put, i moved, i have moved, i just moved, we moved, i just left, he left,
    she left, they left, i noticed, i see, i remember leaving, i remember seeing, i think i saw, i last had,
    i was using, you will spot, you should see, we store, we have left, i usually keep, i normally keep,
    i keep forgetting, so was, so is, so are, so were, as is, as was, as are, somebody has left, somebody put,
    someone has put, think i left, i seem to have left, we have put, i see that, i notice that, i notice
  report: >-
    left, has left, have left, had left, put, has put, keeps, dropped, has dropped, forgot, stores, thinks, says, said,
    is sure, must have left, seems to have left, leaves, keeps leaving
HOLDS:
  "": >-
    contain, contains, hold, holds, have in it, have on it, have inside, got in it, got on it, has in it, has on it,
    have in them
THERE:
  "": >-
    there is, there are, there should be, there must be, there might be, there was, there were, is there, are there,
    there is still, we have, do we have, have we got, we have got, do i have, there happens to be, there exists,
    have i got, got any, there be, does the house have, you have
SPEAKER:
  "": this is, i am, it is, my name is, name is, speaking, it is me, you are speaking to, you are talking to
# "For the whole run", "at some point during the trip".
DURING:
  "": >-
    for, during, throughout, on, for the rest of, for the duration of, at some point during, at some point on,
    at some point in, at any point during, at any point in, at any time during, sometime during, at all times during,
    in the course of, as part of
JOB:
  "": run, trip, task, job, errand, journey, trial, operation, process, mission, delivery, transfer, move, session, test
# Words that change nothing.
FILLER:
  "": >-
    thanks, thank you, thx, ty, ta, cheers, thanks a lot, thank you so much, thanks so much, many thanks,
    thanks in advance, thank you very much, much appreciated, hi, hello, hey, hiya, yo, oi, good morning, morning,
    good evening, good afternoon, robot, dear robot, buddy, mate, pal, love, dear, friend, bot, ok, okay, alright,
    right, all right, well, oh, ah, um, umm, uh, er, erm, hmm, hm, ugh, argh, lol, haha, anyway, anyways, by the way,
    btw, just, simply, quickly, quick, real quick, really, carefully, gently, slowly, safely, neatly, nicely, properly,
    fully, completely, firmly, securely, now, right now, right away, straight away, at once, immediately, asap,
    as soon as possible, as soon as you can, as quickly as possible, soon, today, tonight, this morning, this evening,
    this afternoon, this time, for now, for today, for me, for us, for him, for her, for them, for a moment, for a bit,
    for a while, for a second, for a sec, briefly, temporarily, momentarily, for later, for the night, for tonight,
    when you can, when you get a chance, when you have a moment, when you get a moment, when you have a minute,
    when you have time, when you get a sec, when you get the chance, whenever you can, when convenient,
    at your convenience, at your earliest convenience, if possible, if you do not mind, if you would not mind,
    if you please, if that is ok, if that is okay, if it is not too much trouble, if it is no trouble,
    if you would be so kind, if you have a moment, if needed, if necessary, if need be, possibly, maybe, perhaps, again,
    once more, once again, already, still, currently, at the moment, at present, exactly, actually, ever, even, only,
    at all, at all times, at any time, at any point, always, the whole time, the entire time, all the time, throughout,
    the whole way, all the way, for this task, for this, for this job, for this one, for the task, for the whole task,
    for the entire task, during the task, during this task, for the whole job, throughout the task, for the whole trip,
    for the duration, while doing this, while you do it, while doing so, while doing it, while you do this,
    while you work, when doing this, to do it, to do this, to do so, doing it, under any circumstances, for any reason,
    no matter what, whatever you do, whatever happens, at all costs, entirely, altogether, absolutely, definitely,
    strictly, solely, exclusively, directly, straight, somewhere, anywhere, ready, handy, waiting, yeah, yep, you know,
    like, kind of, sort of, basically, honestly, obviously, of course, note, note that, remember, remember that, fyi,
    heads up, keep in mind, bear in mind, be careful, careful, be quick, hurry, no rush, no hurry, chop chop, pronto,
    will you, would you, ideally, preferably, excuse me, listen, look, task, request, instruction, step, urgent,
    important, for safety, for safekeeping, will do, is fine, is ok, is okay, is good, would be fine, would be great,
    would be nice, would be lovely, works, that is all, that is it, places, positions, spots, locations, their places,
    their positions, with each other, each other, respectively, nice and, in advance, ahead of time, take your time,
    get this, no worries, if you like, for a minute, for the moment, in the meantime, a bit, a little, as usual,
    please and thanks, for a change, for good, after all, as requested, on its own, on their own, by itself,
    for the time being, rn, atm, omg, tbh, pray, pardon me, i beg your pardon, side by side, upright, flat, neat,
    in a row, for good measure, quietly, if you are able, when you are free, whenever you are ready, at some point,
    while you can, before long, shortly, later today, tho, dude, bro, man, hun, babe, sweetheart, darling, my dear,
    old chap, sir, madam, g'day, oy, no dramas, thanks heaps, ty so much, tysm, k, kk, lmao, plzz, pretty please,
    safely away, out of reach, within reach, within easy reach, out of sight, out of the way, in either direction,
    either way, both ways, for a tick, for a mo, for a jiffy, righto, muchly, with the door closed,
    with its door closed, with the door shut, with its door shut, with the lid closed, with its lid closed,
    just long enough, on this trip, on this errand, for this errand, for this trip, on the way there or back,
    in the process, as you do so, as you work, by any means, in any way, on any account, after use, next time, yet,
    as normal, itself, themselves, while you are in there, while you are there, while you are up there,
    while you are down there, while you are in it, mind, do one thing, do the needful, for safety purpose, one sec,
    real fast, if you get a chance, by mistake, by accident, for some reason, quick as you can, as quick as you can,
    fast as you can, much obliged, yesterday, partner, pardner, hen, pet, och, ugh, in one load, in one go,
    in a single load, at some point on the trip, at some point on the way, somewhere along the way, with the rest,
    with the rest of the load, with the others, with the rest of them, for this trial, for this task, for this run,
    for this job, for this test, for this trip, on the same trip, contents and all, to the load, in this trial,
    in this experiment, in this run, in its place, in their place, in its stead, to replace it, as a replacement,
    if you would be so good, if you would be so very kind, when you get a mo, when you have a mo, when you have a sec,
    good and tight, nice and tight, tight, tightly, there is a dear, by the end, wherever they are, wherever it is,
    with it inside, with them inside, while closed, while it is closed, while it runs, while it is running,
    while it is on, while shut, with the door closed, keeping it closed, keeping the door closed, with that in mind,
    bearing that in mind, and leave it that way, and leave them that way, and keep it that way, that way,
    either is acceptable, any is acceptable, either is fine, any will do, either will do, strangely enough,
    oddly enough, funnily enough, believe it or not, of all places, of all things, therefore, whereas,
    in each other's places, in each other's place, in each other's spots, in each others places, in each others spots,
    in one another's places, a sec, a second, a moment, a tick, a minute, down here, up here, in here, in either case,
    in any case, in both cases, regardless, all told, in each other ones spots, in each other ones places, x, xx, xxx,
    a quick, i think, i believe, i reckon, i guess, is better, would be better, would be best, is best, will be better,
    makes more sense, in one trip, in a single trip, any more, anymore, any longer, the short way, the quick way,
    the same way, everywhere, and only those, and only that, and nothing else, and only them, will be enough, is enough,
    will be plenty, is plenty, would do, should do, the long way round, the long way, nothing but, keep the other free,
    keep the other one free, keep the other hand free, keeping the other free, keeping the other one free,
    leave the other free, as it is, as they are, as you found it, will be fine, would be fine, will do fine, will be ok,
    any colour, any color, of any colour, of any color, on site, manage without it, do without it, not just, not only,
    and tell me the total,
    to rest, to cool off, in and out, allowed, on the same run,
    two at a time, if it is not already, if they are not already, if not already, if you have not already,
    unless it already is, unless they already are,
    be careful not to drop it, be careful not to drop them, do not drop it, do not drop them, without dropping it,
    without dropping them, try not to drop it, do not spill it, without spilling it, without spilling, do not break it,
    if you need to, if you have to, if you want to, if you want, you may use either hand, either hand is fine,
    these days, nowadays,
    be careful with it, be careful with them, do be careful with it, careful with it, itself
SIGNAL:
  "yes": >-
    yes, yeah, yep, yup, sure, ok, okay, correct, right, that is right, that is correct, go ahead, go on, do it,
    do that, please do, fine, that is fine, sounds good, that works, that will do, alright, all right, of course,
    exactly, aye, y, go for it, good, great, perfect, it is, that one, that is the one, use that, use that one, use it,
    why not, carry on, continue, proceed, go on without it, ignore it, ignore that, skip it, skip that, confirm,
    affirmative, approve, approved, i approve, approve it, approve the plan
  "no": no, nope, nah, no thanks, no thank you, not that, not that one, wrong, do not, negative, that is wrong
  cancel: >-
    cancel, cancel that, cancel it, never mind, nevermind, forget it, forget that, forget about it, stop, abort,
    leave it, drop it, do not bother, scrap that, scrap it, call it off, do nothing, cancel the plan, cancel the task,
    cancel the request, start over, start again, do not bother with either, do not bother with it,
    do not bother with that, do not bother with any of it
  choose: >-
    you choose, you decide, you pick, your choice, your call, up to you, it is up to you, any, any of them, any one,
    anyone, either, either one, either of them, whichever, whatever, whichever one, any will do, i do not mind,
    i do not care, do not mind, do not care, does not matter, it does not matter, no preference, surprise me, pick one,
    choose one, pick any, whichever you like, anywhere, whichever is easiest, whichever is easier, whichever is quicker,
    does not matter which, i do not mind which, i do not care which, it does not matter which, any of those,
    either of those, wherever, not fussed, i am not fussed, not bothered, i am easy, your pick, whichever you want,
    whichever you prefer, any one of them, do not care which, do not mind which, i am not bothered, i am not fussy,
    i am not picky, no matter which, dealer's choice
  all: >-
    both, all, all of them, both of them, every one, each, each of them, the lot, them all, all of those, everything,
    all three, all four
  neither: neither, none, neither of them, none of them, neither one, none of those, neither of those, none of these
  greeting: >-
    hi, hello, hey, hiya, good morning, good evening, good afternoon, morning, hi there, hello there, how are you
  thanks: >-
    thanks, thank you, cheers, ta, thanks a lot, many thanks, thank you very much, well done, good job, nice one, bye,
    goodbye
SCALE:
  "": degrees, degree, degrees celsius, degrees fahrenheit, degrees c, degrees f, c, f, celsius, fahrenheit, watts, w
SETTING:
  "": >-
    high, low, medium, high heat, low heat, medium heat, a high heat, a low heat, a medium heat, full power, high power,
    low power, half power, a quick cycle, a short cycle, a hot cycle, a cold cycle, a gentle cycle, eco, delicate
UNIT:
  "1": second, seconds, sec, secs, s
  "60": minute, minutes, min, mins
  "3600": hour, hours, hr, hrs, h
DURATION:
  "30": half a minute
  "60": a minute
  "900": a quarter of an hour
  "1800": half an hour
  "3600": an hour
  "5400": an hour and a half
# A polite way into a question.
TELL:
  "": >-
    tell me, let me know, do you know, any idea, any ideas, i wonder, i was wondering, i want to know,
    i would like to know, i need to know, remind me, find out, show me, do you remember, would you know,
    do you happen to know, check, say, tell us, quick question, question, wondering, just wondering, i am wondering,
    i am curious, out of interest, out of curiosity, know, any clue, report, confirm, can you see, i can not remember,
    i forget, see, pray tell, have you any idea, have you any notion, do you have any idea, any notion,
    would you happen to know, i would love to know, might i ask, may i ask, can i ask, let us know, lmk, idk, no idea,
    not sure, i am not sure, i do not know, i need to find out, do you recall, run me through, talk me through,
    walk me through, fill me in on, i do not suppose you know, give me,
    anyone know, anybody know, does anyone know, does anybody know, who knows
ASK:
  where: >-
    where, whereabouts, where abouts, which room, what room, in which room, in what room, which floor, what floor,
    on which floor, on what floor, location of, the location of, whereabouts of, have you seen, has anyone seen, seen,
    which rooms, what rooms, where can i find, where would i find, where do i find, where will i find,
    where did i leave, where did i put, where do we keep, where have i left, where have i put, i can not find,
    can not find, i have lost, i lost, i am looking for, looking for, i have misplaced, where to find,
    i seem to have mislaid, i have mislaid, i seem to have lost, where is it that, where did, where would, where do,
    where has, where have, location, position of, wherever has, wherever is, wherever did, wherever have
  count: >-
    how many, count, number of, the number of, what is the number of, total number of, the total number of, count up,
    tally, count of, a count of, add up, are we out of, have we run out of, do we have enough, are there enough
  list: >-
    what, which, list, name, what kind of, what sort of, what else, list out, a list of, give me a list of,
    what do we have, what have we got, what is there, inventory of, what can i find, what do you see, what can you see
  whether: >-
    whether, if, has anyone left, did anyone leave, did i leave, have i left, did someone leave, has someone left,
    did we leave, has somebody left, did somebody leave, has anybody left, did you leave, look if, look whether
  state: >-
    status of, the status of, state of, the state of, what is the state of, what is the status of, what state, status,
    on or off, off or on, open or closed, open or shut, closed or open, shut or open
  owner: >-
    whose, who owns, who does, owner of, who is the owner of, to whom does, the owner of, to who belongs,
    to whom belongs, who belongs, who is the owner, owner, to who, whos, of who, of whom, to whom
  describe: >-
    what colour, what color, which colour, which color, what material, describe, tell me about, the colour of,
    the color of, colour of, color of, what is the colour of, what is the color of, how big, made of what
  route: >-
    how do you get, how do i get, how would you get, how would i get, how can i get, how can you get, how to get,
    how does one get, route, the route, what is the route, the way, what is the way, which way, directions,
    the shortest route, the quickest way, the shortest way, the best way, the fastest way, the shortest path,
    the quickest route, what route would you take, how far, what is the shortest route, what is the quickest way,
    what is the shortest way, what is the best way, what is the fastest way, what is the shortest path,
    what is the quickest route, how would you go, how do you reach, how would you reach, path, how will you get,
    what rooms would i have to pass through, which rooms would i pass through, which rooms would you pass through,
    what rooms do i pass through, which rooms do you pass through
  load: >-
    what are you holding, what are you carrying, are you holding anything, are you carrying anything,
    what is in your hands, what is in your hand, what do you have in your hands, are your hands free,
    are your hands empty, what have you got
  why: why, what for, how come, what is the reason for, explain, what is the point of, what is the purpose of
  plan: >-
    what is the plan, what is your plan, what are you going to do, what will you do, show the plan, show me the plan,
    explain the plan, how many steps, repeat the plan, what are the steps, how long is the plan,
    how long will that take, how long will it take, how long would that take, how long will this take,
    which way will you go, which way are you going, which route will you take, what route will you take
  abilities: >-
    what can you do, help, what do you do, what are you able to do, what are your skills, what are your abilities,
    what are your capabilities, what can i ask, what can i say, what can i ask you, how does this work, who are you,
    what are you, what are you capable of, how can you help, what can you help with, what can you help me with,
    what skills do you have, what can i ask you to do
# Words that may trail a question without changing it.
IDLE:
  "": >-
    is, are, was, were, 's, be, been, do, does, did, has, have, got, there, we, i, it, in, on, at, to, kept, stored,
    located, live, lives, left, gone, go, hiding, sitting, lying, put, keep, find, found, total, in total, altogether,
    in all, all told, made of, made from, belong to, belong, or not, can, could, would, will, you, get to, reach, one,
    exist, around, anywhere, own, end up, ended up, might, look like, of, the, us, that, available, lurking, somebody,
    someone, anyone, away, see, by any chance, standing, placed, stashed, present, inside, got to,
    belongs to
