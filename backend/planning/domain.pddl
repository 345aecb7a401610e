; What the robot can do. Search, replay and world updates all read this file.
;
; A comment that starts with two semicolons is the plain wording of what its line declares.
; For a predicate it is "when true | when false".

(define (domain forethought)
  (:requirements :adl :derived-predicates :action-costs)

  (:types
    Robot Hand Artifact Location Affordance - object
    Space Portal - Location
    Door Opening Stairs - Portal)

  (:constants
    Unimanual ;; be lifted with one hand
    Bimanual ;; be lifted with two hands
    Containment ;; have things put in it
    Support ;; have things put on it
    Openable ;; be opened or closed
    Switchable ;; be switched on or off
    - Affordance)

  (:predicates
    (hasHand ?r - Robot ?h - Hand) ;; ?r has ?h | ?r does not have ?h
    (affords ?x - Artifact ?a - Affordance) ;; ?x can ?a | ?x cannot ?a
    (isDoorOf ?p - Location ?s - Location) ;; ?p is a door of ?s
    (isOpeningOf ?p - Location ?s - Location) ;; ?p is an opening of ?s
    (isStairsOf ?p - Location ?s - Location) ;; ?p lead to ?s | ?p do not lead to ?s
    (isLocked ?p - Location) ;; ?p is locked

    (robotIsInSpace ?r - Robot ?l - Location) ;; ?r is in ?l
    (isNear ?r - Robot ?x - Artifact) ;; ?x is within reach | ?x is out of reach
    (holds ?h - Hand ?x - Artifact) ;; ?x is in ?h
    (isEmpty ?h - Hand) ;; ?h is free
    (isOnFloorOf ?x - Artifact ?l - Location) ;; ?x is on the floor of ?l
    (isInsideOf ?x - Artifact ?y - Artifact) ;; ?x is in ?y
    (isOntopOf ?x - Artifact ?y - Artifact) ;; ?x is on ?y
    (isOpen ?x - Artifact) ;; ?x is open | ?x is closed
    (isSwitchedOn ?x - Artifact) ;; ?x is on | ?x is off
    (doorIsOpen ?p - Location) ;; ?p is open | ?p is closed

    (hasPathTo ?a - Location ?b - Location) ;; ?a leads to ?b | ?a does not lead to ?b
    (carries ?r - Robot ?x - Artifact) ;; ?r is carrying ?x
    (isInSpace ?x - Artifact ?l - Location) ;; ?x is in ?l
    (isWithin ?x - Artifact ?y - Artifact) ;; ?x is in or on ?y
    (hasFreeHand ?r - Robot) ;; ?r has a free hand | ?r has no free hand
    (isHeldInBothHands ?x - Artifact) ;; ?x is held in both hands
    (isDoorway ?l - Location) ;; ?l is a door
    (isShutDoor ?l - Location) ;; ?l is closed | ?l can be passed
    (isShut ?x - Artifact) ;; ?x is closed | ?x is not closed
    (isCovered ?x - Artifact) ;; something lies on ?x | nothing lies on ?x
    (isEnclosed ?x - Artifact)) ;; ?x is inside something closed

  (:functions (total-cost))

  (:derived (hasPathTo ?a - Location ?b - Location)
    (or (isDoorOf ?a ?b) (isDoorOf ?b ?a) (isOpeningOf ?a ?b) (isOpeningOf ?b ?a)
        (isStairsOf ?a ?b) (isStairsOf ?b ?a)))

  (:derived (carries ?r - Robot ?x - Artifact)
    (exists (?h - Hand) (and (holds ?h ?x) (hasHand ?r ?h))))

  (:derived (isInSpace ?x - Artifact ?l - Location)
    (or (isOnFloorOf ?x ?l)
        (exists (?y - Artifact) (and (isInsideOf ?x ?y) (isInSpace ?y ?l)))
        (exists (?y - Artifact) (and (isOntopOf ?x ?y) (isInSpace ?y ?l)))
        (exists (?r - Robot) (and (robotIsInSpace ?r ?l) (carries ?r ?x)))))

  (:derived (isWithin ?x - Artifact ?z - Artifact)
    (or (exists (?y - Artifact) (and (isInsideOf ?x ?y) (or (= ?y ?z) (isWithin ?y ?z))))
        (exists (?y - Artifact) (and (isOntopOf ?x ?y) (or (= ?y ?z) (isWithin ?y ?z))))))

  (:derived (hasFreeHand ?r - Robot)
    (exists (?h - Hand) (and (hasHand ?r ?h) (isEmpty ?h))))

  (:derived (isHeldInBothHands ?x - Artifact)
    (exists (?h - Hand) (and (holds ?h ?x) (exists (?k - Hand) (and (holds ?k ?x) (not (= ?h ?k)))))))

  (:derived (isDoorway ?l - Location)
    (exists (?s - Space) (isDoorOf ?l ?s)))

  (:derived (isShutDoor ?l - Location)
    (and (isDoorway ?l) (not (doorIsOpen ?l))))

  (:derived (isShut ?x - Artifact)
    (and (affords ?x Openable) (not (isOpen ?x))))

  (:derived (isCovered ?x - Artifact)
    (exists (?y - Artifact) (isOntopOf ?y ?x)))

  (:derived (isEnclosed ?x - Artifact)
    (or (exists (?y - Artifact) (and (isInsideOf ?x ?y) (or (isShut ?y) (isEnclosed ?y))))
        (exists (?y - Artifact) (and (isOntopOf ?x ?y) (isEnclosed ?y)))))

  ; The robot may step into a closed door, to open it, but not out of one.
  (:action move ;; Go to ?to
    :parameters (?r - Robot ?from - Location ?to - Location)
    :precondition (and (robotIsInSpace ?r ?from) (hasPathTo ?from ?to) (not (isShutDoor ?from))
                       (imply (isLocked ?to) (not (isShutDoor ?to))))
    :effect (and (not (robotIsInSpace ?r ?from)) (robotIsInSpace ?r ?to)
                 (forall (?y - Artifact) (not (isNear ?r ?y)))
                 (increase (total-cost) 1)))

  (:action access ;; Go up to ?x
    :parameters (?r - Robot ?x - Artifact ?l - Location)
    :precondition (and (robotIsInSpace ?r ?l) (isInSpace ?x ?l) (not (isNear ?r ?x)))
    :effect (and (forall (?y - Artifact) (not (isNear ?r ?y)))
                 (isNear ?r ?x)
                 (forall (?y - Artifact) (when (isInsideOf ?y ?x) (isNear ?r ?y)))
                 (forall (?y - Artifact) (when (isOntopOf ?y ?x) (isNear ?r ?y)))
                 (increase (total-cost) 1)))

  (:action open-door ;; Open ?d
    :parameters (?r - Robot ?d - Door)
    :precondition (and (robotIsInSpace ?r ?d) (not (doorIsOpen ?d)) (not (isLocked ?d)) (hasFreeHand ?r))
    :effect (and (doorIsOpen ?d) (increase (total-cost) 2)))

  (:action close-door ;; Close ?d
    :parameters (?r - Robot ?d - Door)
    :precondition (and (or (robotIsInSpace ?r ?d)
                           (exists (?l - Location) (and (isDoorOf ?d ?l) (robotIsInSpace ?r ?l))))
                       (doorIsOpen ?d) (hasFreeHand ?r))
    :effect (and (not (doorIsOpen ?d)) (increase (total-cost) 2)))

  (:action open ;; Open ?x
    :parameters (?r - Robot ?x - Artifact)
    :precondition (and (affords ?x Openable) (isNear ?r ?x) (not (isEnclosed ?x)) (not (isOpen ?x))
                       (hasFreeHand ?r))
    :effect (and (isOpen ?x) (increase (total-cost) 2)))

  (:action close ;; Close ?x
    :parameters (?r - Robot ?x - Artifact)
    :precondition (and (affords ?x Openable) (isNear ?r ?x) (not (isEnclosed ?x)) (isOpen ?x) (hasFreeHand ?r))
    :effect (and (not (isOpen ?x)) (increase (total-cost) 2)))

  (:action power-on ;; Switch on ?x
    :parameters (?r - Robot ?x - Artifact)
    :precondition (and (affords ?x Switchable) (isNear ?r ?x) (not (isEnclosed ?x)) (not (isSwitchedOn ?x))
                       (hasFreeHand ?r))
    :effect (and (isSwitchedOn ?x) (increase (total-cost) 1)))

  (:action power-off ;; Switch off ?x
    :parameters (?r - Robot ?x - Artifact)
    :precondition (and (affords ?x Switchable) (isNear ?r ?x) (not (isEnclosed ?x)) (isSwitchedOn ?x)
                       (hasFreeHand ?r))
    :effect (and (not (isSwitchedOn ?x)) (increase (total-cost) 1)))

  (:action pick-one-hand ;; Pick up ?x
    :parameters (?r - Robot ?h - Hand ?x - Artifact)
    :precondition (and (hasHand ?r ?h) (affords ?x Unimanual) (not (carries ?r ?x)) (isEmpty ?h)
                       (isNear ?r ?x) (not (isEnclosed ?x)) (not (isCovered ?x)))
    :effect (and (holds ?h ?x) (not (isEmpty ?h))
                 (forall (?l - Location) (not (isOnFloorOf ?x ?l)))
                 (forall (?y - Artifact) (and (not (isInsideOf ?x ?y)) (not (isOntopOf ?x ?y))))
                 (increase (total-cost) 3)))

  (:action pick-two-hands ;; Pick up ?x with both hands
    :parameters (?r - Robot ?h - Hand ?k - Hand ?x - Artifact)
    :precondition (and (hasHand ?r ?h) (hasHand ?r ?k) (not (= ?h ?k)) (affords ?x Bimanual)
                       (not (carries ?r ?x)) (isEmpty ?h) (isEmpty ?k)
                       (isNear ?r ?x) (not (isEnclosed ?x)) (not (isCovered ?x)))
    :effect (and (holds ?h ?x) (holds ?k ?x) (not (isEmpty ?h)) (not (isEmpty ?k))
                 (forall (?l - Location) (not (isOnFloorOf ?x ?l)))
                 (forall (?y - Artifact) (and (not (isInsideOf ?x ?y)) (not (isOntopOf ?x ?y))))
                 (increase (total-cost) 5)))

  (:action place-to-location-one-hand ;; Put ?x on the floor of ?s
    :parameters (?r - Robot ?h - Hand ?x - Artifact ?s - Space)
    :precondition (and (hasHand ?r ?h) (holds ?h ?x) (not (isHeldInBothHands ?x)) (robotIsInSpace ?r ?s))
    :effect (and (isOnFloorOf ?x ?s) (not (holds ?h ?x)) (isEmpty ?h) (increase (total-cost) 3)))

  (:action place-to-location-two-hands ;; Put ?x on the floor of ?s
    :parameters (?r - Robot ?h - Hand ?k - Hand ?x - Artifact ?s - Space)
    :precondition (and (hasHand ?r ?h) (hasHand ?r ?k) (not (= ?h ?k)) (holds ?h ?x) (holds ?k ?x)
                       (robotIsInSpace ?r ?s))
    :effect (and (isOnFloorOf ?x ?s) (not (holds ?h ?x)) (not (holds ?k ?x)) (isEmpty ?h) (isEmpty ?k)
                 (increase (total-cost) 5)))

  (:action place-in-one-hand ;; Put ?x in ?y
    :parameters (?r - Robot ?h - Hand ?x - Artifact ?y - Artifact)
    :precondition (and (hasHand ?r ?h) (holds ?h ?x) (not (isHeldInBothHands ?x))
                       (affords ?y Containment) (not (= ?x ?y)) (not (isWithin ?y ?x))
                       (isNear ?r ?y) (not (isEnclosed ?y)) (not (isShut ?y)))
    :effect (and (isInsideOf ?x ?y) (isNear ?r ?x) (not (holds ?h ?x)) (isEmpty ?h) (increase (total-cost) 3)))

  (:action place-in-two-hands ;; Put ?x in ?y
    :parameters (?r - Robot ?h - Hand ?k - Hand ?x - Artifact ?y - Artifact)
    :precondition (and (hasHand ?r ?h) (hasHand ?r ?k) (not (= ?h ?k)) (holds ?h ?x) (holds ?k ?x)
                       (affords ?y Containment) (not (= ?x ?y)) (not (isWithin ?y ?x))
                       (isNear ?r ?y) (not (isEnclosed ?y)) (not (isShut ?y)))
    :effect (and (isInsideOf ?x ?y) (isNear ?r ?x) (not (holds ?h ?x)) (not (holds ?k ?x))
                 (isEmpty ?h) (isEmpty ?k) (increase (total-cost) 5)))

  (:action place-on-one-hand ;; Put ?x on ?y
    :parameters (?r - Robot ?h - Hand ?x - Artifact ?y - Artifact)
    :precondition (and (hasHand ?r ?h) (holds ?h ?x) (not (isHeldInBothHands ?x))
                       (affords ?y Support) (not (= ?x ?y)) (not (isWithin ?y ?x))
                       (isNear ?r ?y) (not (isEnclosed ?y)))
    :effect (and (isOntopOf ?x ?y) (isNear ?r ?x) (not (holds ?h ?x)) (isEmpty ?h) (increase (total-cost) 3)))

  (:action place-on-two-hands ;; Put ?x on ?y
    :parameters (?r - Robot ?h - Hand ?k - Hand ?x - Artifact ?y - Artifact)
    :precondition (and (hasHand ?r ?h) (hasHand ?r ?k) (not (= ?h ?k)) (holds ?h ?x) (holds ?k ?x)
                       (affords ?y Support) (not (= ?x ?y)) (not (isWithin ?y ?x))
                       (isNear ?r ?y) (not (isEnclosed ?y)))
    :effect (and (isOntopOf ?x ?y) (isNear ?r ?x) (not (holds ?h ?x)) (not (holds ?k ?x))
                 (isEmpty ?h) (isEmpty ?k) (increase (total-cost) 5))))
