// The animated viewer: a stage, with the controls that play and scrub its timeline.

import { icon, make } from "../dom.js";
import { chapterAt, clockNamed } from "./clock.js";
import { Stage } from "./stage.js";

const SPEEDS = [1, 2, 4, 0.5];

function button(label, content, onclick) {
  return Object.assign(make("button", "", content), { ariaLabel: label, title: label, onclick });
}

class Viewer {
  #picture = make("div", "ft-stage");
  #title = make("span", "ft-title");
  #note = make("span", "ft-note");
  #caption = make("div", "ft-caption");
  #place = make("span", "ft-place");
  #slider = Object.assign(make("input"), { type: "range", min: 0, step: "any", ariaLabel: "Position in the replay" });
  #play = button("Play", icon("play_arrow"), () => this.#toggle());
  #speed = button("Speed", "1×", () => this.#faster());
  #follow = button("Follow the robot", icon("my_location"), () => this.#chooseCamera());
  #cameraChosen = false;
  #stage;
  #clock;
  #timeline;
  #fingerprint;
  #sought = null;

  constructor(element) {
    const back = button("Previous step", icon("skip_previous"), () => this.#skip(-1));
    const forward = button("Next step", icon("skip_next"), () => this.#skip(1));
    const reset = button("Reset the view", icon("restart_alt"), () => this.#stage?.frame());
    const enlarge = button("Full screen", icon("fullscreen"), () =>
      document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen(),
    );
    enlarge.hidden = !document.fullscreenEnabled;
    const controls = [back, this.#play, forward, this.#slider, this.#place, this.#speed, this.#follow, reset, enlarge];
    element.className = "ft-viewer";
    element.append(this.#picture, this.#title, this.#note, this.#caption, make("div", "ft-controls", ...controls));
    this.#slider.oninput = () => this.#clock.seek(this.#slider.valueAsNumber);
    this.#slider.onkeydown = (event) => this.#key(event);
    try {
      this.#stage = new Stage(this.#picture);
    } catch (error) {
      console.warn(error);
      this.#picture.append(make("p", "ft-muted", "This browser cannot draw in 3D (WebGL is off)."));
    }
  }

  draw({ timeline, height, title, clock, seek, autoplay }) {
    const fingerprint = JSON.stringify([clock, timeline.duration, timeline.chapters]);
    const fresh = fingerprint !== this.#fingerprint;
    this.#fingerprint = fingerprint;
    this.#timeline = { chapters: [], ...timeline };
    this.#picture.style.height = `${height}px`;
    this.#title.textContent = title;
    this.#note.textContent = timeline.note ?? "";
    this.#slider.max = timeline.duration;
    this.#follow.hidden = !timeline.follow;
    if (fresh) this.#restart(clockNamed(clock));
    this.#stage?.load(timeline);
    if (seek !== null && (fresh || seek !== this.#sought)) this.#clock.seek(seek);
    this.#sought = seek;
    if (fresh && autoplay) this.#clock.play();
    this.#show();
  }

  dispose() {
    this.#clock?.forget(this.#show);
    this.#stage?.dispose();
  }

  #restart(clock) {
    this.#clock?.forget(this.#show);
    this.#clock = clock;
    clock.listen(this.#show, this.#timeline.duration);
    this.#cameraChosen = false;
    if (this.#stage) this.#stage.following = false;
  }

  #show = () => {
    const { time, playing, speed } = this.#clock;
    const { chapters, duration, follow } = this.#timeline;
    const chapter = chapterAt(chapters, time);
    this.#slider.value = time;
    this.#slider.style.setProperty("--done", `${(100 * time) / (duration || 1)}%`);
    this.#caption.textContent = this.#slider.ariaValueText = chapters[chapter]?.label ?? "Before the first step";
    this.#caption.hidden = !chapters.length;
    this.#place.textContent = chapters.length ? `${chapter + 1} / ${chapters.length}` : `${time.toFixed(1)} s`;
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    this.#play.firstChild.textContent = playing ? "pause" : "play_arrow";
    this.#speed.textContent = `${speed}×`;
    // The whole floor shows the route; once something happens, a closer look shows what.
    if (follow && !this.#cameraChosen) this.#setFollowing(time > 0);
    this.#stage?.show(time);
  };

  #setFollowing(following) {
    this.#follow.ariaPressed = following;
    if (!this.#stage || this.#stage.following === following) return;
    this.#stage.following = following;
    this.#stage.frame();
  }

  #chooseCamera() {
    this.#cameraChosen = true;
    this.#setFollowing(!this.#stage?.following);
  }

  #toggle() {
    if (this.#clock.playing) this.#clock.pause();
    else this.#clock.play();
  }

  #faster() {
    this.#clock.speed = SPEEDS[(SPEEDS.indexOf(this.#clock.speed) + 1) % SPEEDS.length];
    this.#show();
  }

  #skip(direction) {
    const { time } = this.#clock;
    const stops = [0, ...this.#timeline.chapters.map((chapter) => chapter.start), this.#timeline.duration];
    this.#clock.seek((direction > 0 ? stops.find((stop) => stop > time) : stops.findLast((stop) => stop < time)) ?? time);
  }

  #key(event) {
    const action = { ArrowLeft: () => this.#skip(-1), ArrowRight: () => this.#skip(1), " ": () => this.#toggle() }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

export default (element) => new Viewer(element);
