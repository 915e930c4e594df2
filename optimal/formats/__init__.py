"""Every reader and writer: word lists, past answers, pasted rows, trees and rankings."""
