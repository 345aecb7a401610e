// The time that viewers and step lists show. Those that name the same clock move together.

const CATCH_UP_SECONDS = 2.5;
const clocks = new Map();

class Clock {
  time = 0;
  speed = 1;
  playing = false;
  #listeners = new Map(); // what to call on each change -> how long its timeline lasts
  #until = Infinity;
  #frame = 0;

  get duration() {
    return Math.max(0, ...this.#listeners.values());
  }

  listen(listener, duration = 0) {
    this.#listeners.set(listener, duration);
  }

  forget(listener) {
    this.#listeners.delete(listener);
    if (!this.#listeners.size) this.seek(0);
  }

  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.pause();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#tell();
  }

  play(until = Infinity) {
    cancelAnimationFrame(this.#frame);
    if (this.time >= this.duration && until === Infinity) this.time = 0;
    this.playing = true;
    this.#until = until;
    this.#advance(performance.now());
  }

  playSpan(start, end) {
    this.seek(start);
    this.play(end);
  }

  // Plays up to where a robot has got, skipping ahead if that is far off.
  catchUp(time) {
    this.playSpan(Math.min(time, Math.max(this.time, time - CATCH_UP_SECONDS)), time);
  }

  #advance(before) {
    const now = performance.now();
    const end = Math.min(this.#until, this.duration);
    this.time = Math.min(this.time + ((now - before) / 1000) * this.speed, end);
    this.playing = this.time < end;
    this.#tell();
    if (this.playing) this.#frame = requestAnimationFrame(() => this.#advance(now));
  }

  #tell() {
    for (const listener of this.#listeners.keys()) listener(this);
  }
}

export function clockNamed(name) {
  if (!clocks.has(name)) clocks.set(name, new Clock());
  return clocks.get(name);
}

// The chapter that is under way, or has just ended; -1 before anything has happened.
export function chapterAt(chapters, time) {
  return chapters.findLastIndex((chapter) => chapter.start < time);
}
