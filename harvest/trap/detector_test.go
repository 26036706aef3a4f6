package trap

import (
	"fmt"
	"strings"
	"testing"

	"harvest/internal/model"
	. "harvest/internal/testutil"
)

const origin = "http://example.org"

// recordUnproductivePages records count pages without new content or links. pathFormat has one %d.
func recordUnproductivePages(detector *Detector, pathFormat string, count int) {
	for i := range count {
		detector.RecordPage(origin+fmt.Sprintf(pathFormat, i), false, nil)
	}
}

func assertTrapCode(t *testing.T, detector *Detector, path string, expected model.ReasonCode) {
	t.Helper()
	AssertEqual(t, "reason code of "+path, detector.DetectTrap(origin+path).Code, expected)
}

func TestBuildURLTemplate_GeneralizesNumbersAndParameters(t *testing.T) {
	for _, testCase := range []struct {
		path, expected      string
		expectedHasVariants bool
	}{
		{"/about", "/about", false},
		{"/annual%20report", "/annual%20report", false},
		{"/events/2020/5?view=day&p=2", "/events/#/#?p&view", true},
		{"/step/3f2a9c1e-77b0-4c5d-a1b2-9e8d7c6b5a40/view", "/step/#/view", true},
		{"/search?f1=a&f2=b", "/search?f", true},
	} {
		template, hasVariants := buildURLTemplate(origin + testCase.path)
		AssertEqual(t, "template of "+testCase.path, template.String(), testCase.expected)
		AssertEqual(t, "hasVariants of "+testCase.path, hasVariants, testCase.expectedHasVariants)
	}
}

func TestFindRepeatedSegments_AppliesLimits(t *testing.T) {
	for path, expected := range map[string]string{
		"/a/a/a/page":             "",
		"/a/a/a/a":                "/a",
		"/x/a/b/a/b/a/b":          "",
		"/x/a/b/a/b/a/b/a/b":      "/a/b",
		"/page?path=/a/a/a/a":     "",
		strings.Repeat("/00", 7):  "",
		strings.Repeat("/00", 8):  "",
		strings.Repeat("/00", 13): "",
		strings.Repeat("/1/2", 4): "/1/2",
		strings.Repeat("/00", 14): "/00",
	} {
		AssertEqual(t, path, findRepeatedSegments(origin+path), expected)
	}
	assertTrapCode(t, &Detector{}, "/a/a/a/a", model.ReasonTrapRepeatedSegments)
}

func TestDetectTrap_RejectsTemplateAtStreakLimit(t *testing.T) {
	var detector Detector
	recordUnproductivePages(&detector, "/calendar/%d", maxUnproductiveStreak-1)
	assertTrapCode(t, &detector, "/calendar/999", "")
	recordUnproductivePages(&detector, "/calendar/%d", 1)
	expected := model.NewReason(model.ReasonTrapURLTemplate, "100", "/calendar/#")
	AssertEqual(t, "reason", detector.DetectTrap(origin+"/calendar/999"), expected)
	assertTrapCode(t, &detector, "/items/999", "")
	AssertEqual(t, "traps", detector.ListTraps(), []string{"/calendar/#"})
}

func TestDetectTrap_NewContentResetsStreak(t *testing.T) {
	var detector Detector
	recordUnproductivePages(&detector, "/items/%d", maxUnproductiveStreak-1)
	detector.RecordPage(origin+"/items/500", true, nil)
	recordUnproductivePages(&detector, "/items/%d", maxUnproductiveStreak-1)
	assertTrapCode(t, &detector, "/items/999", "")
}

func TestDetectTrap_LimitsQueryVariantsOfPath(t *testing.T) {
	var detector Detector
	recordVariants := func(names ...string) {
		for _, name := range names {
			recordUnproductivePages(&detector, "/search?"+name+"=%d", pathSoftLimit/len(names))
		}
	}
	recordVariants("a", "b", "c", "d")
	assertTrapCode(t, &detector, "/search?a=1", model.ReasonTrapQueryVariants)
	assertTrapCode(t, &detector, "/search?trial=1", "")

	recordUnproductivePages(&detector, "/search?trial=%d", trialPageCount-1)
	assertTrapCode(t, &detector, "/search?trial=1", "")
	recordUnproductivePages(&detector, "/search?trial=%d", 1)
	assertTrapCode(t, &detector, "/search?trial=1", model.ReasonTrapQueryVariants)

	recordVariants("e", "f", "g", "h")
	assertTrapCode(t, &detector, "/search?untried=1", model.ReasonTrapQueryVariants)
	AssertEqual(t, "traps", detector.ListTraps(), []string{"/search?…"})
}

func TestRecordPage_KeepsListThatLinksToNewContent(t *testing.T) {
	var detector Detector
	for i := range 10 * maxUnproductiveStreak {
		itemURL := fmt.Sprint(origin, "/items/", i)
		isUnproductive := detector.RecordPage(fmt.Sprint(origin, "/browse?page=", i), false, []string{itemURL})
		if isUnproductive {
			t.Fatalf("list page %d is unproductive, expected productive", i)
		}
		detector.RecordPage(itemURL, true, nil)
	}
}

func TestRecordPage_StopsCalendarsThatLinkToEachOther(t *testing.T) {
	var detector Detector
	for i := range 10 * maxUnproductiveStreak {
		detector.RecordPage(fmt.Sprint(origin, "/day/", i), false, []string{fmt.Sprint(origin, "/week/", i)})
		detector.RecordPage(fmt.Sprint(origin, "/week/", i), false, []string{fmt.Sprint(origin, "/day/", i+1)})
	}
	assertTrapCode(t, &detector, "/day/9999", model.ReasonTrapURLTemplate)
	assertTrapCode(t, &detector, "/week/9999", model.ReasonTrapURLTemplate)
}
