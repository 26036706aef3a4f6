package metadata

import (
	"cmp"
	"strings"
)

// monthsByName maps lower-case month names and their common abbreviations to the numbers 1 to 12. It covers English,
// German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages and Russian.
var monthsByName = buildMonthsByName()

func buildMonthsByName() map[string]int {
	months := map[string]int{}
	for i, spellings := range []string{
		"january jan januar jänner janvier janv enero ene gennaio janeiro januari tammikuuta января январь",
		"february feb februar février fevrier févr febrero febbraio fevereiro februari helmikuuta февраля февраль",
		"march mar märz maerz mär mars marzo março maart marts maaliskuuta марта март",
		"april apr avril avr abril abr aprile huhtikuuta апреля апрель",
		"may mai mayo maggio maio mei maj toukokuuta мая май",
		"june jun juni juin junio giugno junho kesäkuuta июня июнь",
		"july jul juli juillet juil julio luglio julho heinäkuuta июля июль",
		"august aug août aout agosto augustus augusti elokuuta августа август",
		"september sep sept septembre septiembre settembre setembro syyskuuta сентября сентябрь",
		"october oct oktober okt octobre octubre ottobre outubro lokakuuta октября октябрь",
		"november nov novembre noviembre novembro marraskuuta ноября ноябрь",
		"december dec dezember dez décembre decembre déc diciembre dic dicembre " +
			"dezembro desember joulukuuta декабря декабрь",
	} {
		for name := range strings.FieldsSeq(spellings) {
			months[name] = i + 1
		}
	}
	return months
}

// IsMonthName reports whether word, in lower case, is the name of a month.
func IsMonthName(word string) bool { return monthsByName[word] > 0 }

// findMonthAndDay returns the month and day that belong to tokens[yearIndex]. Each is 0 if missing or ambiguous.
func findMonthAndDay(tokens []dateToken, yearIndex int) (month, day int) {
	if monthIndex := findMonthNameToken(tokens, yearIndex); monthIndex >= 0 {
		return monthsByName[tokens[monthIndex].text], findDayNearMonthName(tokens, monthIndex)
	}
	if yearIndex+3 < len(tokens) && (tokens[yearIndex+1].text == "年" || tokens[yearIndex+1].text == "년") {
		return getDayOrMonthNumber(tokens, yearIndex+2), getDayOrMonthNumber(tokens, yearIndex+4)
	}
	return findNumericMonthAndDay(tokens, yearIndex)
}

// findMonthNameToken returns the index of the last month name before yearIndex, else of the first after it, or -1.
// The last one is used because a weekday may be spelled like a month, as "mar" for mardi, and precedes the month.
func findMonthNameToken(tokens []dateToken, yearIndex int) int {
	monthIndex := -1
	for i, token := range tokens {
		if IsMonthName(token.text) && (i < yearIndex || monthIndex < 0) {
			monthIndex = i
		}
	}
	return monthIndex
}

// findDayNearMonthName returns the day in "16 July", "16th July", "16 de julio" or "July 16", or 0.
func findDayNearMonthName(tokens []dateToken, monthIndex int) int {
	day := getDayOrMonthNumber(tokens, monthIndex-1)
	if monthIndex >= 2 && tokens[monthIndex-1].digitCount == 0 {
		day = getDayOrMonthNumber(tokens, monthIndex-2)
	}
	return cmp.Or(day, getDayOrMonthNumber(tokens, monthIndex+1))
}

// findNumericMonthAndDay parses the numbers after the year, as in 1997-07-16, or before it, as in 16.07.1997.
func findNumericMonthAndDay(tokens []dateToken, yearIndex int) (month, day int) {
	firstNumber := getDayOrMonthNumber(tokens, yearIndex-2)
	secondNumber := getDayOrMonthNumber(tokens, yearIndex-1)
	switch {
	case secondNumber == 0 && strings.IndexAny(tokens[yearIndex].separator, "-/.:") == 0:
		return getDayOrMonthNumber(tokens, yearIndex+1), getDayOrMonthNumber(tokens, yearIndex+2)
	case firstNumber == 0:
		return secondNumber, 0
	case firstNumber > 12 || firstNumber == secondNumber:
		return secondNumber, firstNumber
	case secondNumber > 12:
		return firstNumber, secondNumber
	case tokens[yearIndex-2].separator == ".": // all locales that use periods put the day first
		return secondNumber, firstNumber
	}
	return 0, 0
}

// getDayOrMonthNumber returns the value of tokens[index] if it exists, has one or two digits,
// and is not part of a time of day. Otherwise it returns 0.
func getDayOrMonthNumber(tokens []dateToken, index int) int {
	if index < 0 || index >= len(tokens) || tokens[index].digitCount > 2 {
		return 0
	}
	if tokens[index].separator == ":" || index > 0 && tokens[index-1].separator == ":" {
		return 0
	}
	return tokens[index].number
}
