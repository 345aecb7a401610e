// The 3D picture: camera, light, markers, and what lies under the pointer. It draws only when something changes.

import * as THREE from "../vendor/three/three.module.js";
import { OrbitControls } from "../vendor/three/OrbitControls.js";
import { make, palette } from "../dom.js";
import { Cast } from "./cast.js";
import { placed, posesAt, within } from "./poses.js";

const FIELD_OF_VIEW = 32; // degrees
const HEADING = -1.35; // radians from +x: the side from which the camera looks in
const [ABOVE_ROOMS, ABOVE_A_TABLE] = [1.32, 0.75]; // slopes
const FOLLOW_METRES = 10;
const STEP_METRES = 0.3; // so near to the top of the stairs, the next floor comes into view

function lit() {
  const sky = new THREE.HemisphereLight(0xffffff, 0xb8bec8, 2.15);
  const sun = new THREE.DirectionalLight(0xffffff, 1.15);
  sky.position.set(0, 0, 1);
  sun.position.set(-0.6, -1, 1.8);
  return new THREE.Scene().add(sky, sun);
}

// Of labels that overlap, a room's name gives way, and any other moves up.
function untangle(tags) {
  const shown = tags.filter((tag) => !tag.hidden);
  shown.forEach((tag) => (tag.style.marginTop = 0));
  const boxes = new Map(shown.map((tag) => [tag, tag.getBoundingClientRect()]));
  const quiet = (tag) => tag.dataset.colour === "muted";
  const taken = [];
  for (const tag of shown.sort((a, b) => quiet(a) - quiet(b))) {
    const box = boxes.get(tag);
    const start = box.y;
    const hit = () => taken.some((b) => b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom);
    if (quiet(tag) && hit()) tag.hidden = true;
    else {
      while (box.height && hit()) box.y -= box.height / 2;
      tag.style.marginTop = `${box.y - start}px`;
      taken.push(box);
    }
  }
}

export class Stage {
  following = false;
  #scene = lit();
  #camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 2000);
  #renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  #resizing = new ResizeObserver(() => this.#resize());
  #overlay = make("div", "ft-overlay");
  #tip = make("div", "ft-tip");
  #floorName = make("span", "ft-floor");
  #frame = 0;
  #time = 0;
  #element;
  #controls;
  #timeline;
  #actors;
  #levels;
  #floor; // the level that is shown; undefined for all
  #cast;
  #markers;
  #poseOf;
  #handled = false; // whether the operator has moved the camera

  constructor(element) {
    const canvas = this.#renderer.domElement;
    this.#element = element;
    element.append(canvas, this.#overlay, this.#floorName, this.#tip);
    this.#camera.up.set(0, 0, 1);
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.maxPolarAngle = Math.PI / 2;
    this.#controls.addEventListener("change", () => this.#request());
    this.#controls.addEventListener("start", () => (this.#handled = true));
    canvas.onpointermove = (event) => this.#hover(event);
    canvas.onpointerleave = () => this.#tip.replaceChildren();
    this.#resizing.observe(element);
  }

  load(timeline) {
    const colour = palette(this.#element);
    this.#clear();
    this.#timeline = timeline;
    this.#actors = new Map(timeline.actors.map((actor) => [actor.id, actor]));
    this.#levels = [...new Set(timeline.actors.flatMap((actor) => actor.level ?? []))].sort((a, b) => a - b);
    this.#cast = new Cast(timeline.actors, colour);
    this.#markers = (timeline.markers ?? []).map((marker) => this.#mark(marker, colour(marker.colour ?? "danger")));
    this.#scene.add(this.#cast);
    this.#pose();
    this.#resize();
    this.frame();
  }

  show(time) {
    this.#time = time;
    this.#request();
  }

  // Points the camera at the followed actor, or at all there is to see.
  frame() {
    this.#handled = false;
    const bounds = this.#cast.bounds(!this.#timeline.follow && !this.#cast.bounds(true).isEmpty());
    if (this.#floor !== undefined) bounds.min.z = bounds.max.z = this.#floor + 0.4; // stairs reach far beyond a floor
    const centre = this.following ? this.#focus() : bounds.getCenter(new THREE.Vector3());
    const { heading = HEADING, close_up: closeUp = FOLLOW_METRES } = this.#timeline;
    const slope = this.#levels.length ? ABOVE_ROOMS : ABOVE_A_TABLE;
    const back = new THREE.Vector3(Math.cos(heading), Math.sin(heading), slope).normalize();
    const distance = this.following ? closeUp : this.#distanceToFit(bounds, centre, back);
    this.#controls.target.copy(centre);
    this.#camera.position.copy(centre).addScaledVector(back, distance);
    this.#controls.update();
    this.#request();
  }

  dispose() {
    cancelAnimationFrame(this.#frame);
    this.#clear();
    this.#resizing.disconnect();
    this.#controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #distanceToFit({ min, max }, centre, back) {
    const right = new THREE.Vector3(0, 0, 1).cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const corners = [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => [x, y, z])));
    const needed = corners.map((corner) => {
      const arm = new THREE.Vector3(...corner).sub(centre);
      return arm.dot(back) + Math.max(Math.abs(arm.dot(right)) / this.#camera.aspect, Math.abs(arm.dot(up))) / slope;
    });
    return Math.max(...needed, 0.5) * (this.#timeline.follow ? 1.08 : 1.2);
  }

  #mark(marker, colour) {
    const tag = this.#overlay.appendChild(make("span", "ft-marker", marker.label));
    tag.style.setProperty("--colour", colour);
    tag.dataset.colour = marker.colour ?? "danger";
    const material = new THREE.MeshBasicMaterial({ color: colour, depthTest: false, transparent: true, opacity: 0.8 });
    const ball = new THREE.Mesh(new THREE.SphereGeometry(marker.radius ?? 0, 12, 8), material);
    this.#scene.add(ball);
    return { start: 0, end: Infinity, ...marker, tag, ball };
  }

  #clear() {
    for (const { ball } of this.#markers ?? []) [ball.removeFromParent().geometry, ball.material].forEach((r) => r.dispose());
    this.#overlay.replaceChildren();
    this.#cast?.removeFromParent().dispose();
  }

  #focus() {
    return this.#poseOf(this.#timeline.follow).position.clone().add(new THREE.Vector3(0, 0, this.#timeline.close_up ? 0 : 0.6));
  }

  #levelOf = ({ ground }) => this.#levels.findLast((level) => level <= ground + STEP_METRES) ?? this.#levels[0];

  #pose() {
    this.#poseOf = posesAt(this.#actors, this.#time);
    const { follow } = this.#timeline;
    const before = this.#floor;
    this.#floor = follow && this.#levelOf(this.#poseOf(follow));
    this.#cast.pose(this.#poseOf, this.#floor, this.#levelOf);
    return before !== this.#floor;
  }

  #request() {
    this.#frame ||= requestAnimationFrame(() => {
      if (this.#cast) this.#render();
      this.#frame = 0;
    });
  }

  #render() {
    const newFloor = this.#pose();
    if (this.following) {
      const shift = this.#focus().sub(this.#controls.target);
      this.#controls.target.add(shift);
      this.#camera.position.add(shift);
    } else if (newFloor) this.frame();
    this.#camera.updateMatrixWorld();
    this.#markers.forEach((marker) => this.#place(marker));
    untangle(this.#markers.map((marker) => marker.tag));
    this.#floorName.textContent = this.#timeline.levels?.find((level) => level.elevation === this.#floor)?.name ?? "";
    this.#renderer.render(this.#scene, this.#camera);
    this.#element.dataset.drawn = this.#time;
  }

  #place({ position, frame, start, end, tag, ball }) {
    const pose = frame ? within(this.#poseOf(frame), placed(position)) : placed(position);
    const onFloor = this.#floor === undefined || this.#floor === this.#levelOf(pose);
    const seen = pose.position.clone().project(this.#camera);
    ball.position.copy(pose.position);
    ball.visible = start <= this.#time && this.#time <= end && onFloor;
    tag.hidden = !ball.visible || seen.z > 1;
    tag.style.left = `${(1 + seen.x) * 50}%`;
    tag.style.top = `${(1 - seen.y) * 50}%`;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (!width || !height) return;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    if (this.#cast && !this.#handled) this.frame();
    this.#request();
  }

  #hover({ offsetX, offsetY, buttons, target }) {
    if (buttons || !this.#cast) return this.#tip.replaceChildren();
    const pointer = new THREE.Vector2((offsetX / target.clientWidth) * 2 - 1, 1 - (offsetY / target.clientHeight) * 2);
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(pointer, this.#camera);
    this.#tip.textContent = this.#cast.labelUnder(raycaster);
    Object.assign(this.#tip.style, { left: `${offsetX}px`, top: `${offsetY}px` });
  }
}
