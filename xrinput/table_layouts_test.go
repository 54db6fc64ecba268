package xrinput_test

import (
	"encoding/binary"
	"io"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

var (
	plainNames = "time," + each("#_x,#_y,#_z,#_qx,#_qy,#_qz,#_qw", ",")
	plainRow   = "<s>," + each("<@ pos>,<@ xyzw>", ",")
	longNames  = "t,device,px,py,pz,qx,qy,qz,qw"
	longRow    = each("<s>,#,<@ pos>,<@ xyzw>", "\n")
	nestedRow  = `{"stamp":<ms>,"viewer":{"pose":{"position":[<head pos>],"orientation":[<head xyzw>]}},"inputs":[` +
		`{"handedness":"right","grip":{"position":[<right pos>],"orientation":[<right xyzw>]},"squeeze":<grip>},` +
		`{"handedness":"left","grip":{"position":[<left pos>],"orientation":[<left xyzw>]},"squeeze":0}]}`
)

func list(template string, from, to int) string {
	return strings.ReplaceAll(strings.TrimSpace(rows(template, from, to)), "\n", ",")
}

// track writes a list of samples into a template, for each device.
func track(template string) string {
	var tracks []string
	for _, device := range []string{"head", "left", "right"} {
		samples := list(strings.ReplaceAll(`{"t":<s>,"p":[<@ pos>],"q":[<@ xyzw>]}`, "@", device), 0, personFrames)
		tracks = append(tracks, strings.NewReplacer("#", device, "%s", samples).Replace(template))
	}
	return strings.Join(tracks, ",")
}

func byQuantity(device string) string {
	return `"` + device + `":{"position":[` + list("[<"+device+" pos>]", 0, personFrames) + `],"rotation":[` +
		list("{<"+device+` xyzw "x":%v,"y":%v,"z":%v,"w":%v>}`, 0, personFrames) + "]}"
}

func layouts() map[string]string {
	nested := strings.TrimSpace(rows(nestedRow, 0, personFrames))
	return map[string]string{
		"plain": table(plainNames, plainRow),
		"Unity's anchors, in Euler angles": table("Frame,DeltaTime,Time,"+each("#_pos_X,#_pos_Y,#_pos_Z,#_euler_X,#_euler_Y,#_euler_Z", ",",
			"CenterEyeAnchor", "LeftControllerAnchor", "RightControllerAnchor"), "<frame>,<dt>,<s>,"+each("<@ upos>,<@ ueuler>", ",")),
		"capitals, run together": table("TIMESTAMP,"+each("#POSX,#POSY,#POSZ,#ROTW,#ROTX,#ROTY,#ROTZ", ",", "HMD", "LEFTHAND", "RIGHTHAND"),
			"<unixms>,"+each("<@ mm>,<@ wxyz>", ",")),
		"letters": table("t,"+each("#px,#py,#pz,#qx,#qy,#qz,#qw", ",", "h", "l", "r"), plainRow),
		"the device last": table("Elapsed (ms),"+each("Position.#.x,Position.#.y,Position.#.z,Rotation.#.x,Rotation.#.y,Rotation.#.z,Rotation.#.w", ","),
			"<ms>,"+each("<@ upos>,<@ uquat>", ",")),
		"numbered, w first": table("ticks,"+each("#_pos_0,#_pos_1,#_pos_2,#_quat_0,#_quat_1,#_quat_2,#_quat_3", ","), "<ticks>,"+each("<@ pos>,<@ wxyz>", ",")),
		"among eyes, feet and a ball": table("time,LeftEyeX,LeftEyeY,LeftEyeZ,ball_pos_x,ball_pos_y,ball_pos_z,RightFootPosX,RightFootPosY,RightFootPosZ,"+
			"right_local_x,right_local_y,right_local_z,right_stick_x,right_stick_y,"+plainNames[5:], "<s>,1,2,3,4,5,6,7,8,9,1,2,3,0,0,"+plainRow[4:]),
		"Unity's tuples":       table("Time,"+each("#Position,#Rotation", ","), "<s>,"+each("(<@ upos ,_>),(<@ uquat ,_>)", ",")),
		"tuples under axes":    table(plainNames, "<s>,"+each("(<@ pos ,_>),(<@ xyzw ,_>)", ",")),
		"a whole pose a cell":  table("time;head;left;right", "<s>;"+each("[<@ pos _> <@ wxyz _>]", ";")),
		"German tuples":        strings.ReplaceAll(table("Time;"+each("#Position;#Rotation", ";"), "<s>;"+each("(<@ upos ,_>);(<@ ueuler ,_>)", ";")), ".", ","),
		"Unreal's ToString":    table("Time,"+each("#Location,#Rotation", ","), "<s>,"+each("<@ epos X=%v Y=%v Z=%v>,<@ erot P=%v Y=%v R=%v>", ",")),
		"Unreal's columns":     table("Time,"+each("#X,#Y,#Z,#Pitch,#Yaw,#Roll", ","), "<s>,"+each("<@ epos>,<@ erot>", ",")),
		"radians":              table("time,"+each("# x,# y,# z,# pitch,# yaw,# roll", ","), "<s>,"+each("<@ pos>,<@ rad>", ",")),
		"three.js":             table("time,"+each("#.position.x,#.position.y,#.position.z,#.rotation.x,#.rotation.y,#.rotation.z", ","), "<s>,"+each("<@ pos>,<@ three>", ",")),
		"ROS, between spaces":  table("# stamp "+each("#_tx #_ty #_tz #_qx #_qy #_qz #_qw", " "), "<unixns>  "+each("<@ rpos _> <@ rquat _>", " ")),
		"a clock at midnight":  table(plainNames, "2024-05-01T<clock>+02:00"+plainRow[3:]),
		"only frames' lengths": table("delta"+plainNames, "<dt>"+plainRow[3:]),
		"groups above, units below": table(",Head,,,,,,,Left,,,,,,,Right,,,,,,\ntime,"+each("x,y,z,qx,qy,qz,qw", ",")+"\nms,"+each("mm,mm,mm,,,,", ","),
			"<ms>,"+each("<@ mm>,<@ xyzw>", ",")),
		"a title about positions":   table("Head position,,,\nHead position log\nTime,"+each("#Pos,#Rot", ","), "<s>,"+each(`"<@ pos>","<@ xyzw>"`, ",")),
		"a note of two lines":       table("note,"+plainNames, "\"say \"\"a,\nb\"\"\","+plainRow),
		"long":                      table(longNames, longRow),
		"long, with a prop":         table(longNames, each("<s>,#,<@ pos>,<@ xyzw>", "\n", "Main Camera", "Controller (left)", "Controller (right)")+"\n<s>,Ball,1,2,3,0,0,0,1"),
		"long, in blocks":           longNames + "\n" + rows("<s>,R,<right pos>,<right xyzw>", 0, personFrames) + rows("<s>,L,<left pos>,<left xyzw>", 0, personFrames) + rows("<s>,HMD,<head pos>,<head xyzw>", 0, personFrames),
		"long, each with the head":  table("t,head_pos,head_rot,Side,hand_pos,hand_rot", strings.Join(strings.Split(each("<s>,(<head pos>),(<head xyzw>),#,(<@ pos>),(<@ xyzw>)", "\n"), "\n")[1:], "\n")),
		"nested JSON Lines":         `{"app":"synthetic"}` + "\n" + nested,
		"a JSON list":               "[\n" + strings.ReplaceAll(strings.ReplaceAll(nested, "\n", ",\n"), "{", "{\n  ") + "\n]",
		"a JSON document":           `{"user":"a [b]","size":[1,2],"session":{"frames":[` + strings.ReplaceAll(nested, "\n", ",") + `]}}`,
		"long JSON Lines":           rows(each(`{"time":<s>,"node":"#","pos":"(<@ upos ,_>)","rot":{<@ uquat "x":%v,"y":%v,"z":%v,"w":%v>}}`, "\n"), 0, personFrames),
		"axes that carry on a name": table("time,"+each("# Position X,Y,Z,# Rotation X,Y,Z,W", ","), plainRow),
		"among starts, changes, a rig and a right vector": table("time,"+each("#X,#Y,#Z", ",", "PlayerPos", "Right", "LeftHandDeltaPos")+",RightHandStartPos,"+
			each("#PosX,#PosY,#PosZ,#RotX,#RotY,#RotZ,#RotW", ",", "Camera", "LeftHand", "RightHand"), "<s>,0,0,1,1,0,0,0,0,1,(1 2 3),"+plainRow[4:]),
		"each row in quotes":          table(`"`+plainNames+`"`, `"`+plainRow+`"`),
		"a note only at times":        plainNames + ",Event\n" + rows(plainRow, 0, 50) + rows(plainRow+",hit", 50, 51) + rows(plainRow, 51, personFrames),
		"long, by SteamVR's names":    table(longNames, each("<s>,#,<@ pos>,<@ xyzw>", "\n", "Camera (eye)", "Controller (left)", "Controller (right)")),
		"long, by a driver's names":   table(longNames, each("<s>,#,<@ pos>,<@ xyzw>", "\n", "Oculus Quest2", "Touch Controller - Left", "Touch Controller - Right")),
		"long, among events":          rows(`{"type":"event"}`+"\n"+each(`{"type":"pose","t":<s>,"device":"#","p":[<@ pos>],"q":[<@ xyzw>]}`, "\n"), 0, personFrames),
		"a list a device":             "{" + track(`"#":[%s]`) + "}",
		"a list of tracks":            `{"tracks":[` + track(`{"name":"#","samples":[%s]}`) + "]}",
		"a list of trials":            `{"trials":[{"id":1,"frames":[` + list(nestedRow, 0, 60) + `]},{"id":2,"frames":[` + list(nestedRow, 60, personFrames) + "]}]}",
		"after a list of events":      `{"events":[{"stamp":900,"position":[1,2,3]}],"frames":[` + list(nestedRow, 0, personFrames) + "]}",
		"matrices by columns":         rows(`{"t":<s>,`+each(`"#":{"matrix":[<@ columns>]}`, ",")+"}", 0, personFrames),
		"matrices of three rows":      table("t,"+each("#_pose", ","), "<s>,"+each("[<@ rows _>]", ",")),
		"a key a frame":               `{"frames":{` + list(`"frame_<frame>":`+nestedRow, 0, personFrames) + "}}",
		"the time as key":             "{" + list(`"<ms>":{`+each(`"#":{"p":[<@ pos>],"q":[<@ xyzw>]}`, ",")+"}", 0, personFrames) + "}",
		"objects one after another":   strings.ReplaceAll(nested, "{", "{\n  "),
		"pairs of a time and devices": "[" + list(`[<ms>,{`+each(`"#":{"p":[<@ pos>],"q":[<@ xyzw>]}`, ",")+"}]", 0, personFrames) + "]",
		"a list a quantity":           `{"size":[1,2],"t":[` + list("<s>", 0, personFrames) + "]," + byQuantity("head") + "," + byQuantity("left") + "," + byQuantity("right") + "}",
		"idle hands beside controllers": table("time,"+each("#_x,#_y,#_z", ",", "Gaze", "LeftHand", "RightHand")+","+
			each("#_x,#_y,#_z,#_qx,#_qy,#_qz,#_qw", ",", "S1_Head", "LeftController", "RightController"), "<s>,0,0,0,0,0,0,0,0,0,"+plainRow[4:]),
		"Godot's names": table("ticks_msec,"+each("#_position,#_quaternion", ",", "XRCamera3D", "LeftController3D", "RightController3D"), "<ms>,"+each("(<@ pos ,_>),(<@ xyzw ,_>)", ",")),
		"as rostopic prints it": table("%time,field.child_frame_id,field.pose.position.x,field.pose.position.y,field.pose.position.z,"+
			"field.pose.orientation.x,field.pose.orientation.y,field.pose.orientation.z,field.pose.orientation.w", each("<unixns>,#,<@ rpos>,<@ rquat>", "\n")),
		"a column for each number of a matrix": table("t,"+each("#_m00,#_m01,#_m02,#_m03,#_m10,#_m11,#_m12,#_m13,#_m20,#_m21,#_m22,#_m23", ","), "<s>,"+each("<@ rows>", ",")),
		"matrices as typed arrays": rows(`{"t":<s>,`+each(`"#":{"matrix":{<@ columns "0":%v,"1":%v,"2":%v,"3":%v,"4":%v,"5":%v,"6":%v,"7":%v,`+
			`"8":%v,"9":%v,"10":%v,"11":%v,"12":%v,"13":%v,"14":%v,"15":%v>}}`, ",")+"}", 0, personFrames),
		"a whole pose, numbered": table("t,"+each("#_pose_0,#_pose_1,#_pose_2,#_pose_3,#_pose_4,#_pose_5,#_pose_6", ","), plainRow),
		"a device a record":      rows(each(`{"time":<s>,"#":{"p":[<@ pos>],"q":[<@ xyzw>]}}`, "\n"), 0, personFrames),
	}
}

func TestOneReaderFindsThePersonInEveryLayout(t *testing.T) {
	for name, text := range layouts() {
		t.Run(name, func(t *testing.T) {
			l := parse(text, xrinput.Options{})
			l.isPerson(t, 1e-5)
			mentions(t, l.Guesses, "(--axes)")
			mentions(t, l.Guesses, "(--length-unit)")
			// As from a pipe, on Windows.
			saved := zipped(t, inUTF16(strings.ReplaceAll(text, "\n", "\r\n"), binary.LittleEndian))
			drain(xrinput.NewReader(struct{ io.Reader }{strings.NewReader(saved)}, "log", xrinput.Options{})).isPerson(t, 1e-5)
		})
	}
}
