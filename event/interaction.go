package event

// What players do with props, and with what they carry. Each has Player and Body.
const (
	PropInteracted   Type = "prop_interacted"    // an action completed: Verb, Duration, Local, and Other, which was inserted or given
	ActionStarted    Type = "action_started"     // one that takes time: Verb, Duration
	ActionCancelled  Type = "action_cancelled"   // Verb
	ActionChanged    Type = "action_changed"     // Verb, and its new state as the Reason; no Player
	PropReady        Type = "prop_ready"         // it has become the player's focus
	PropUnready      Type = "prop_unready"       // and no longer is
	PropSelected     Type = "prop_selected"      // the key would do its Verb
	PropDeselected   Type = "prop_deselected"    // Verb
	ObjectHandedOver Type = "object_handed_over" // To
	ObjectMarked     Type = "object_marked"      // a fragile thing has landed from a throw
	PlayerDowned     Type = "player_downed"      // Body stands for them until they are up
	PlayerRevived    Type = "player_revived"
)

// Why a request about a prop or a carried thing is refused, beside the reasons of hands.
const (
	TooHeavy Reason = "too_heavy" // what takes both hands cannot be thrown
	Downed   Reason = "downed"    // the player is, or the one whom they hand it to
	Cooldown Reason = "cooldown"
)
