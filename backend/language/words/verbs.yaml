# Verbs, by what they ask for. Each is listed once and inflected by rule. In two words, the second is a particle
# that may stand apart: "throw it away". The verbs of processes (cook, wash, chill) come from the ontology.
VERB:
  put: >-
    put, place, set, lay, drop, stick, pop, position, deposit, load, hang, serve, rest, stand, sit, park, plonk, plop,
    chuck, toss, throw, bung, shove, slip, slide, tuck, stash, store, stow, pack, insert, add, arrange, stack, pile,
    dump, lean, prop, perch, display, file, shelve, lock, hide, fit, squeeze, stuff, whack, sling, spread, secure,
    organise, organize, situate, install, reposition, present, group, line, slot, pitch, drape, settle, lower, shut,
    gather, collect, muster, assemble, station, rehang, nestle, jam, shut away, lock up, lock away, tuck away, put away,
    dish, dish up, seal
  bring: >-
    bring, take, carry, move, deliver, transfer, transport, relocate, shift, run, wheel, drag, haul, lug, send, ferry,
    cart, bear, convey, push, pull, roll, walk, hand, give, pass, shuttle, hump, schlep, nip, whisk, rush, ship, tote,
    evacuate, rehome, migrate, drop off, lend, offer, show, bung, heave
  get: >-
    get, fetch, grab, retrieve, collect, gather, obtain, snag, nab, round up, dig out, dig up, fish out, hunt down,
    pull out, bring out, extract, remove, take out, get out, rescue, borrow, pinch, recover, scoop, procure, break out,
    dig, pluck, unhook, unload, withdraw, take off
  hold: pick, pick up, hold, lift, grasp, take, grab, raise, grip, seize, hang onto
  find: find, locate, look, search, seek, track down, spot, hunt
  return: return, replace, restore, put back, take back, bring back, place back, set back, move back, carry back
  stow: >-
    put away, tidy away, pack away, store away, stow away, clear away, stow, store, stash, lock away, hide away,
    tuck away, file away
  discard: discard, bin, trash, dispose, ditch, throw away, throw out, toss out, chuck out, chuck away, chuck, toss
  leave: leave
  keep: keep, maintain, remain, stay
  go: >-
    go, come, head, walk, move, travel, proceed, navigate, drive, return, report, run, pop, nip, get, roll, wait, stand,
    end up, finish, park, hurry, climb, visit, enter, reach, meet, step, stay, end, take, continue, carry on
  via: >-
    go, pass, cut, travel, walk, come, head, route, cross, traverse, stop by, swing by, drop by, stop in, stop off,
    call in, look in, detour, visit, use, take, move, get, stop, check on, pop in, loop, climb
  enter: >-
    enter, step, visit, cross, use, take, go, pass, come, walk, cut, travel, move, head, wander, venture, traverse,
    climb, get, disturb
  avoid: avoid, skip, bypass, dodge, shun, evade, exclude, circumvent, sidestep
  touch: >-
    touch, move, disturb, handle, take, use, shift, lift, pick, bring, carry, grab, remove, bother, fetch, get, mess,
    knock
  open: open, open up, unlatch, uncover, reopen, crack open, unclose, unseal
  close: close, shut, close up, seal, slam, reclose, latch, secure, fasten, zip, zip up
  switch: >-
    turn, switch, power, flip, flick, toggle, click, put, set, get, pop, stick, pull, push, swing, prop, throw, whack,
    bung, make, slide, crack, cut, give
  "on": >-
    start, activate, boot, light, wake, run, preheat, launch, restart, ignite, enable, operate, power, start up,
    boot up, power up, fire up, light up, wake up, crank up, spin up, kick off, set off, energise, energize,
    illuminate, play, hit, fire, spark up
  "off": >-
    stop, kill, deactivate, extinguish, disable, halt, silence, cut, douse, shutdown, shut down, power down, shut off,
    put out, turn out, cut off, knock off, switch out, turn of, switch of
  swap: >-
    swap, exchange, trade, interchange, switch, replace, transpose, switch round, switch around, change over, change,
    flip, reverse
  clear: >-
    clear, empty, unload, unpack, tidy, declutter, clean up, clean off, clean out, straighten up, sort out, neaten,
    strip, organise, organize
  load: load, stock, fill, set, lay, pack
  use: use, utilise, utilize, employ, choose, pick, select, try, prefer, mean, do, work, rely, stick
  wait: wait, pause, let, allow
  make: make, prepare, fix, set up
  check: check, see, verify, confirm, look, inspect, examine
  # No skill of the robot's. They are listed so that none is taken for a way of saying "move".
  unknown: >-
    peel, chop, cut, slice, dice, grate, mince, mash, mix, stir, blend, whip, knead, pour, fill, refill, top up, spill,
    water, mop, sweep, vacuum, hoover, dust, polish, wipe, scrub, sponge, clean, disinfect, sanitise, sanitize, spray,
    iron, fold, sew, mend, repair, fix, assemble, build, dismantle, unscrew, screw, drill, hammer, nail, glue, paint,
    draw, write, read, print, scan, copy, photograph, film, record, call, phone, ring, text, email, message, order, buy,
    pay, sell, post, mail, book, sing, dance, play, tune, feed, bathe, dress, brush, comb, shave, charge, recharge,
    plug, unplug, connect, pair, dim, brighten, adjust, mute, unmute, turn down, lock, unlock, flush, unclog, unblock,
    drain, break, smash, tear, shred, burn, inflate, pump, wrap, unwrap, tie, untie, weigh, measure, season, taste, eat,
    drink, smell, sharpen, trim, prune, mow, plant, rake, fly, jump, swim, juggle, teach, translate, massage, carve,
    crack, squeeze, juice, grind, sprinkle, butter, shake, rotate, rewire, reset, update, download, stream, remind,
    wake, greet, answer, change, make, rearrange, decorate, starch, wind, staple, laminate, sign, type, knit, solve,
    kick, bounce, ride, telephone, darn,
    turn up
# Forms that the rules do not give.
IRREGULAR:
  take: took, taken
  bring: brought
  get: got, gotten
  go: goes, went, gone
  come: came
  leave: left
  keep: kept
  lay: laid
  hang: hung
  stick: stuck
  throw: threw, thrown
  run: ran
  hold: held
  find: found
  give: gave, given
  send: sent
  light: lit
  wake: woke, woken
  make: made
  stand: stood
  sit: sat
  hide: hid, hidden
  dig: dug
  freeze: froze, frozen
  mean: meant
  feed: fed
PARTICLE:
  "on": "on"
  "off": "off"
  up: up
  down: down
  out: out
  in: in, inside
  over: over, across, along, through
  back: back
  away: away
  round: round
  around: around, about
  by: by
  open: open
  of: of
  for: for
  onto: onto, on to
  together: together
  aside: aside, out of the way
