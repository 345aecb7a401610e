// Turns a timeline's actors into meshes. Parts of one shape share an instanced mesh, so thousands cost a few draw calls.

import * as THREE from "../vendor/three/three.module.js";
import { placed, within } from "./poses.js";

const UNIT = {
  Cuboid: new THREE.BoxGeometry(1, 1, 1),
  Cylinder: new THREE.CylinderGeometry(1, 1, 1, 14).rotateX(Math.PI / 2),
  Sphere: new THREE.SphereGeometry(1, 14, 10),
};
const HIDDEN = new THREE.Matrix4().makeScale(0, 0, 0);

function geometryOf(solid) {
  if (solid.type === "Slab") {
    const outline = new THREE.Shape(solid.points.map((point) => new THREE.Vector2(...point)));
    return new THREE.ExtrudeGeometry(outline, { depth: solid.height, bevelEnabled: false });
  }
  if (solid.type === "Mesh") {
    const geometry = new THREE.BufferGeometry().setIndex(solid.triangles);
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(solid.vertices, 3));
    geometry.computeVertexNormals();
    return geometry;
  }
  return UNIT[solid.type];
}

function scaleOf({ size, radius = 1, length = radius }) {
  return new THREE.Vector3(...(size ?? [radius, radius, length]));
}

function batches(actors, paint) {
  const found = new Map();
  for (const actor of actors) {
    for (const { solid, position, rotation, colour = "thing", opacity = 1 } of actor.parts) {
      const name = solid.type in UNIT ? `${solid.type} ${opacity}` : Symbol();
      if (!found.has(name)) found.set(name, { geometry: geometryOf(solid), opacity, members: [] });
      const member = { actor, colour: new THREE.Color(paint(colour)), offset: placed(position, rotation), scale: scaleOf(solid) };
      found.get(name).members.push(member);
    }
  }
  return [...found.values()];
}

function meshOf({ geometry, opacity, members }) {
  const material = new THREE.MeshLambertMaterial({ opacity, transparent: opacity < 1, depthWrite: opacity === 1 });
  const mesh = new THREE.InstancedMesh(geometry, material, members.length);
  mesh.frustumCulled = false;
  mesh.userData = { all: members, members: [] };
  return mesh;
}

// Scenery on other floors is left out altogether.
function enlist(mesh, floor) {
  const members = mesh.userData.all.filter(({ actor }) => floor === undefined || (actor.level ?? floor) === floor);
  members.forEach((member, index) => mesh.setColorAt(index, member.colour));
  if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  Object.assign(mesh, { count: members.length, visible: members.length > 0 }).userData.members = members;
}

const moves = ({ keys }) => keys.length > 1 || Boolean(keys[0][3]);

export class Cast extends THREE.Group {
  #floor = null;

  constructor(actors, colour) {
    super();
    for (const batch of batches(actors, colour)) this.add(meshOf(batch));
  }

  // Shows what is on `floor`. Scenery is only placed again when that changes.
  pose(poseOf, floor, levelOf) {
    const everything = floor !== this.#floor;
    this.#floor = floor;
    const matrix = new THREE.Matrix4();
    for (const mesh of this.children) {
      if (everything) enlist(mesh, floor);
      mesh.userData.members.forEach(({ actor, offset, scale }, index) => {
        if (!everything && !moves(actor)) return;
        const shown = floor === undefined || floor === (actor.level ?? levelOf(poseOf(actor.id)));
        const pose = shown && within(poseOf(actor.id), offset);
        mesh.setMatrixAt(index, shown ? matrix.compose(pose.position, pose.rotation, scale) : HIDDEN);
      });
      mesh.instanceMatrix.needsUpdate = true;
      mesh.boundingSphere = mesh.boundingBox = null;
    }
  }

  // The box around what is shown; with `moving`, only around what ever moves.
  bounds(moving = false) {
    const [all, one, matrix] = [new THREE.Box3(), new THREE.Box3(), new THREE.Matrix4()];
    for (const mesh of this.children) {
      mesh.geometry.computeBoundingBox();
      mesh.userData.members.forEach(({ actor }, index) => {
        mesh.getMatrixAt(index, matrix);
        if (matrix.equals(HIDDEN) || (moving && !moves(actor))) return;
        all.union(one.copy(mesh.geometry.boundingBox).applyMatrix4(matrix));
      });
    }
    return all;
  }

  labelUnder(raycaster) {
    const labels = raycaster.intersectObject(this).map((hit) => hit.object.userData.members[hit.instanceId].actor.label);
    return labels.find(Boolean) ?? "";
  }

  dispose() {
    for (const mesh of this.children) [mesh, mesh.material, mesh.geometry].forEach((resource) => resource.dispose());
  }
}
