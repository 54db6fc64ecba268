package event

// The events of props and of carried items. Each has Player and Body.
const (
	PropInteracted   Type = "prop_interacted"    // an action completed: Verb, Duration, Local, and Other, which was inserted or given
	ActionStarted    Type = "action_started"     // a timed action began: Verb, Duration
	ActionCancelled  Type = "action_cancelled"   // Verb
	ActionChanged    Type = "action_changed"     // Verb, and its new state as the Reason; no Player
	PropReady        Type = "prop_ready"         // the prop has become the player's focus
	PropUnready      Type = "prop_unready"       // it no longer is
	PropSelected     Type = "prop_selected"      // the interact key would now do the action Verb
	PropDeselected   Type = "prop_deselected"    // Verb
	ObjectHandedOver Type = "object_handed_over" // To
	ObjectMarked     Type = "object_marked"      // a fragile item has landed from a throw
	PlayerDowned     Type = "player_downed"      // Body stands in for the player until they are revived
	PlayerRevived    Type = "player_revived"
)

// Why a request about a prop or a carried item is refused, beside the reasons of hands.
const (
	TooHeavy Reason = "too_heavy" // an item that takes both hands cannot be thrown
	Downed   Reason = "downed"    // the player is downed, or the one whom they hand an item to is
	Cooldown Reason = "cooldown"  // the action is cooling down
)
