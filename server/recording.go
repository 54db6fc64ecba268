package server

import "github.com/heftsim/heft/replica/journal"

// watchRecording reports, once, that the room's recording has stopped, which may be hours before the room does.
func (r *room) watchRecording() {
	if r.recordingFailed {
		return
	}
	var err error
	if r.RecordingErr != nil {
		err = r.RecordingErr()
	} else if recorder, ok := r.Game.(*journal.Recorder); ok && recorder != nil {
		err = recorder.Err()
	}
	if err != nil {
		r.recordingFailed = true
		r.server.metrics.recordingFailures.Inc()
		r.log.Error("the recording has stopped", "error", err)
	}
}
