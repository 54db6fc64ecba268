package xrinput_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

// tables has a file for each device, with @ for it in the row and # in the names.
func tables(file, names, row string, devices ...string) map[string]string {
	files := map[string]string{}
	for i, device := range []string{"head", "left", "right"} {
		own := strings.NewReplacer("@", device, "#", devices[i])
		files[own.Replace(file)] = table(own.Replace(names), own.Replace(row))
	}
	return files
}

func TestFoldersOfEachKnownKindAndOfNone(t *testing.T) {
	for format, files := range map[string]map[string]string{
		"questrealitycapture": tables("#_poses.csv", "unix_time,ovr_timestamp,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w",
			"<unixms>,<s>,<@ upos>,<@ uquat>", "hmd", "left_controller", "right_controller"),
		"queue": tables("#Log_NO_WAIT.csv", "Timestamp(ns),GameTime,#Position,#Rotation", "<unixns>,<s>,(<@ upos ,_>),(<@ ueuler ,_>)", "Head", "LeftHand", "RightHand"),
		"table": tables("P07 #.tsv", "ms\tx\ty\tz\tqw\tqx\tqy\tqz", "<ms>\t<@ mm \t>\t<@ wxyz \t>", "Headset", "L", "R"),
		"json":  tables("#.jsonl", "{}", `{"t":<s>,"position":[<@ pos>],"rotation":[<@ xyzw>]}`, "camera", "hand_left", "hand_right"),
	} {
		t.Run(format, func(t *testing.T) {
			files["EyeGazeLog.csv"] = table("time,x,y,z", "<s>,1,2,3")
			files["LeftHandButtons.csv"] = table("time,a,b", "<s>,0,1")
			files["Head - Copy (2).csv"] = table("time,x,y,z", "<s>,1,2,3")
			files["._Head.csv"], files["right.png"], files["notes.txt"] = "\x00\x05", "\x89PNG", "left early"
			l := folder(files, xrinput.Options{})
			if l.isPerson(t, 1e-5); l.Format != format {
				t.Errorf("the format is %s", l.Format)
			}
		})
	}
}

func uxfSession() map[string]string {
	files := map[string]string{"trial_results.csv": "trial_num,score\n1,3\n", "session_info/settings.json": "{}"}
	for trial := range 12 {
		for object, device := range map[string]string{"main_camera": "head", "lefthand": "left", "righthand": "right", "ball": "head"} {
			files[fmt.Sprintf("trackers/%s_movement_T%03d.csv", object, trial+1)] = "time,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z\n" +
				rows("<s>,<"+device+" upos>,<"+device+" ueuler>", 10*trial, 10*trial+10)
		}
	}
	return files
}

func TestAUXFSessionPlaysItsTrialsInTurn(t *testing.T) {
	l := folder(uxfSession(), xrinput.Options{})
	if l.isPerson(t, 1e-5); l.Format != "uxf" || l.Trials != 12 || len(l.Warnings) > 0 {
		t.Errorf("the report is %+v", l.Report)
	}
	if l = folder(uxfSession(), xrinput.Options{Trial: "3"}).must(t); l.Frames != 10 {
		t.Errorf("trial 3 has %d frames", l.Frames)
	}
	const name = "trackers/lefthand_movement_T002.csv"
	l = drain(xrinput.NewReader(strings.NewReader(uxfSession()[name]), name, xrinput.Options{})).must(t)
	samePose(t, "one table's hand", l.frames[0].Hands[xrinput.Left].Pose, figureAt("left", 10/personRate).pose(), 1e-5)
	mentions(t, l.Warnings, "give the folder")
}

func TestASlowerDeviceIsTakenBetweenItsRows(t *testing.T) {
	files := tables("#.csv", "time,x,y,z,qx,qy,qz,qw", "<s>,<@ pos>,<@ xyzw>", "head", "left", "right")
	files["left.csv"] = "time,x,y,z,qx,qy,qz,qw\n"
	long := longNames + "\n"
	for frame := range personFrames + 1 {
		if frame%3 == 0 {
			files["left.csv"] += rows("<s>,<left pos>,<left xyzw>", frame, frame+1)
			long += rows("<s>,left,<left pos>,<left xyzw>", frame, frame+1)
		}
		long += rows("<s>,head,<head pos>,<head xyzw>\n<s>,right,<right pos>,<right xyzw>", frame, min(frame+1, personFrames))
	}
	for _, l := range []log{folder(files, xrinput.Options{}), parse(long, xrinput.Options{})} {
		l.frames, l.Frames = l.must(t).frames[:personFrames], l.Frames-1 // the last is the left hand's alone
		l.isPerson(t, 0.002)
	}
}

func TestAMappingNamesAFoldersFiles(t *testing.T) {
	files := tables("#.csv", "time,x,y,z,qx,qy,qz,qw", "<s>,<@ pos>,<@ xyzw>", "Kopf", "Schild", "Schwert")
	folder(files, xrinput.Options{}).refused(t, "visit: ", "--mapping")
	folder(files, mapping(t, "head.name: Kopf\nleft.name: Schild\nright.name: Schwert")).isPerson(t, 1e-5)
}

func TestButtonsInAFileOfTheirOwn(t *testing.T) {
	files := tables("#.csv", "time,x,y,z,qx,qy,qz,qw", "<s>,<@ pos>,<@ xyzw>", "head", "left", "right")
	files["inputs.csv"] = "time,side,event,right_grip\n0.5,right,down,1\n0.7,left,up,\n1,right,up,0\n"
	folder(files, xrinput.Options{}).asked(t, "events: inputs")
	folder(files, mapping(t, "events: inputs\ngrip: event=down until event=up\nright.grip: none")).holds(t)
	files["inputs.csv"] = "time,right_grip\n0.5,1\n1,0\n"
	folder(files, mapping(t, "events: inputs.csv")).holds(t)
	folder(files, mapping(t, "events: buttons")).refused(t, "map:1: ", `no table "buttons"`)
}

func TestFindListsEachRecordingOnce(t *testing.T) {
	all := map[string]string{}
	write := func(dir string, files map[string]string) {
		for name, text := range files {
			all[dir+"/"+name] = text
		}
	}
	devices := func(file string) map[string]string {
		return tables(file, "time,x,y,z,qx,qy,qz,qw", "<s>,<@ pos>,<@ xyzw>", "head", "left", "right")
	}
	plain := table(plainNames, plainRow)
	write("flat", devices("p1_#.csv"))
	write("flat", devices("p10_#.csv"))
	write("one", devices("#.csv"))
	write("one", map[string]string{"gaze.csv": table("t,x,y,z", "<s>,1,2,3")})
	write("uxf", uxfSession())
	write("wide", map[string]string{"left_handed.csv": plain, "right_handed.csv": plain, ".hidden.csv": plain, "photo.jpg": ""})

	root := writeFiles(t, all)
	var got []string
	for _, path := range xrinput.Find(root, xrinput.Options{}) {
		drain(xrinput.Open(path, xrinput.Options{})).isPerson(t, 1e-5)
		got = append(got, filepath.ToSlash(strings.TrimPrefix(path, root)))
	}
	if want := []string{"/flat/p10_*.csv", "/flat/p1_*.csv", "/one", "/uxf", "/wide/left_handed.csv", "/wide/right_handed.csv"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
	drain(xrinput.Open(filepath.Join(root, "flat"), xrinput.Options{})).refused(t, root, "several recordings: give one, such as")
}

func TestDevicesOnClocksOfTheirOwnShareFrames(t *testing.T) {
	files := tables("#.csv", "ms,x,y,z,qx,qy,qz,qw", "<ms>,<@ pos>,<@ xyzw>", "head", "left", "right")
	files["left.csv"] = eachLine(files["left.csv"], func(line string) string {
		var ms float64
		if _, err := fmt.Sscanf(line, "%f,", &ms); err != nil {
			return line
		}
		_, rest, _ := strings.Cut(line, ",")
		return fmt.Sprint(ms+2+2*math.Sin(ms), ",", rest)
	})
	folder(files, xrinput.Options{}).isPerson(t, 1e-5)
}
