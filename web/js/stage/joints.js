/**
 * The joints of a puppet that faces right.
 *
 * @typedef {typeof AT_REST} Joints
 */

/** Every joint of a puppet, with its value when the puppet stands still. */
export const AT_REST = {
  /** How far forward it is, and `lift` how far up, in stage units. */
  step: 0,
  lift: 0,
  /** Degrees forward: the whole puppet about its feet, the body about the hips, the head about the neck. */
  lean: 0,
  bend: 0,
  nod: 0,
  /** How much taller it is, as a share of its height. */
  stretch: 0,
  /** How many half turns it has made. It is edge-on half way through each. */
  spin: 0,
  /** How far it has fallen: 1 is flat on its back. */
  fallen: 0,
  /** How far it is sitting, and how far lying asleep. */
  seated: 0,
  abed: 0,
  /** How far it has gone to whoever it hugs or hits: 1 is all the way. */
  lunge: 0,
  /** How far its shoulders are up round its ears, and how far its head is turned to look behind. */
  hunch: 0,
  glance: 0,
  /** How far its head is sunk, in stage units. */
  dip: 0,
  /** The angle that an arm goes `reach` of the way to: 0 is down, 90 forward, 180 up. */
  aim: 0,
  reach: 0,
  farAim: 0,
  farReach: 0,
  wrist: 0,
  /** How far the arms must be seen: stiff ones swing more freely, and a puppet with none gets gloves. */
  broad: 0,
  /** How far what it holds is in line with its arm, as a club. */
  wield: 0,
  /** How far that club is turned back, ready to come down. */
  cocked: 0,
  /** How far the far hand has gone to the side of the head. */
  scratch: 0,
  /** Whether a raised arm is turned over to keep its elbow down, which it is above a half. */
  elbows: 0,
  /** How large a pool of tears it stands in. */
  puddle: 0,
  leg: 0,
  farLeg: 0,
  mouth: 0,
  /** Whether the open mouth is turned down, which it is above a half. */
  frown: 0,
  /** Degrees of scowl. Below 0 it is woe. */
  brow: 0,
  browLift: 0,
  /** The state of the eyes: shut above a half, and crossed out above one and a half. */
  lids: 0,
  tremble: 0,
  /** How hard the whole set shakes. */
  quake: 0,
};
