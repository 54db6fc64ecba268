package charset

import "testing"

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for _, file := range []string{"é€\n", "\xef\xbb\xbfé€\n", "\xff\xfe\xe9\x00\xac\x20\n\x00", "\xfe\xff\x00\xe9\x20\xac\x00\n", "\xe9\x80\n"} {
		if text, err := Decode([]byte(file)); err != nil || string(text) != "é€\n" {
			t.Errorf("%q gives %q (%v)", file, text, err)
		}
	}
}
